//! What every command shares in reading. The inputs are invented.

use std::io::Write;
use std::process::{Command, Stdio};

const LINES: &str =
    "{\"id\": \"a\", \"text\": \"We affirm.\"}\n{\"id\": \"b\", \"text\": \"Reversed.\"}\n";

fn headnote(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_headnote"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// The exit status, the output and the messages.
fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> (i32, String, String) {
    let mut child = headnote(arguments).spawn().unwrap();
    // A command that refuses its arguments may close its input first.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn standard_input_takes_text_and_records() {
    assert_eq!(run(&["sentences", "-"], "We affirm."), (0, "== -\nWe affirm.\n".into(), "".into()));
    assert_eq!(run(&["sentences", "-"], LINES).1, "== a\nWe affirm.\n== b\nReversed.\n");
    assert!(run(&["sentences", "--input-format", "text", "-"], LINES).1.starts_with("== -\n{"));
}

#[test]
fn standard_input_may_be_compressed() {
    // A Zstandard frame of one raw block.
    let block = ((LINES.len() as u32) << 3 | 1).to_le_bytes();
    let header = [0x28, 0xb5, 0x2f, 0xfd, 0x20, LINES.len() as u8];
    let frame = [&header[..], &block[..3], LINES.as_bytes()].concat();
    assert_eq!(run(&["sentences", "-"], frame), run(&["sentences", "-"], LINES));
}

#[test]
fn bad_input_is_reported_and_the_rest_is_read() {
    let (status, output, errors) =
        run(&["sentences", "missing.txt", "-"], format!("{LINES}oops\n{LINES}"));
    assert_eq!((status, output.lines().count()), (1, 8));
    assert!(errors.starts_with("error: missing.txt: ") && errors.contains("\nerror: -:3: "));
}

#[test]
fn the_encoding_option_mends_what_its_message_names() {
    let (status, _, errors) = run(&["sentences", "-"], b"See \xa7 1.");
    assert!(status == 1 && errors.contains("--encoding"));
    assert_eq!(
        run(&["sentences", "--encoding", "latin1", "-"], b"See \xa7 1.").1,
        "== -\nSee § 1.\n"
    );
    assert_eq!(run(&["sentences", "--encoding", "klingon", "-"], "").0, 2);
    let conllu = b"1\tPe\xf1a\t_\t_\t_\t_\t_\t_\t_\t_\n\n";
    assert!(run(&["parse", "--conllu", "-", "--encoding", "latin1"], conllu).1.contains("Peña"));
    assert!(run(&["parse", "-"], "We affirm.").1.contains("\taffirm\t"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = headnote(&["sentences", "-"]).spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(LINES.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}
