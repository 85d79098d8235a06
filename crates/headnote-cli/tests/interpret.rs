//! The command, run as a user runs it from the top of the workspace.

use std::fs;
use std::process::Command;

use serde_json::Value;

const QUERY: [&str; 4] = ["--term", "vehicle", "--provision-file", "fixtures/provision.txt"];

/// The exit status, standard output and standard error.
fn run(arguments: &[&[&str]]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_headnote"));
    let output = command
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
        .args(arguments.concat())
        .output()
        .unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn records(output: &str) -> Vec<Value> {
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Runs the command on a file with these contents, given last.
fn run_on(name: &str, contents: &str, arguments: &[&[&str]]) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, contents).unwrap();
    run(&[&arguments.concat(), &[path.to_str().unwrap()]])
}

#[test]
fn text_shows_rank_value_case_and_the_marked_term() {
    let record = r#"{"id": "1", "name": "Ibarra v. Refuge", "citation": "9 F.5th 1", "text": "A canoe is not a vehi-\ncle."}"#;
    let (status, out, errors) = run_on("a.jsonl", record, &[&["interpret"], &QUERY]);
    let lines: Vec<_> = out.lines().collect();
    assert!(
        lines[0].starts_with(" 1. ") && lines[0].ends_with(")  Ibarra v. Refuge, 9 F.5th 1"),
        "{out}"
    );
    assert_eq!((status, lines[1], &*errors), (0, "    A canoe is not a **vehicle**.", ""));
}

#[test]
fn records_point_into_their_documents_best_first() {
    let (_, out, _) =
        run(&[&["interpret", "--all", "--format", "jsonl", "fixtures/opinions"], &QUERY]);
    let records = records(&out);
    assert_eq!(records.len(), 128);
    assert!(records.is_sorted_by(|a, b| a["score"].as_f64() >= b["score"].as_f64()));
    for record in records {
        let path = format!(
            "{}/../../{}",
            env!("CARGO_MANIFEST_DIR"),
            record["document"].as_str().unwrap()
        );
        let [start, end] = ["start", "end"].map(|field| record[field].as_u64().unwrap() as usize);
        assert_eq!(record["text"], fs::read_to_string(path).unwrap()[start..end]);
        assert_eq!(record["features"].as_object().unwrap().len(), 8);
    }
}

#[test]
fn faults_are_named_and_set_the_status() {
    let interpret = |term, more: &[&str]| {
        run(&[&["interpret", "--provision", "No vehicle.", "--term", term], more])
    };
    let (status, _, errors) = interpret("", &["fixtures/opinions"]);
    assert!(status == 2 && errors.contains("is empty"), "{errors}");
    let (status, _, errors) =
        interpret("vehicle", &["--citation", "the park law", "fixtures/opinions"]);
    assert!(status == 2 && errors.contains("the park law"), "{errors}");
    let (status, out, errors) = interpret("vehicle", &["no/such.txt", "fixtures/opinions"]);
    assert!(status == 1 && errors.contains("no/such.txt") && out.contains("**vehicle"), "{errors}");
    let (status, _, errors) = run_on(
        "bad.jsonl",
        "{\"id\": \"a\", \"text\": \"Yes.\"}\n{\"id\": 3,\n",
        &[&["sentences"]],
    );
    assert!(status == 1 && errors.contains("bad.jsonl:2"), "{errors}");

    let (status, out, errors) = interpret("zeppelin", &["fixtures/opinions"]);
    assert_eq!((status, &*out), (0, "No sentence in 12 documents mentions “zeppelin”.\n"));
    assert_eq!(errors, "warning: the term \"zeppelin\" is not in the provision\n");
}

#[test]
fn opinion_text_stays_text_in_every_format() {
    let record = r#"{"id": "x", "name": "@cmd <b>", "text": "=1+1 <script>alert(1)</script> is a vehicle \u001b[2J here."}"#;
    let shown = |format| {
        run_on("a.jsonl", record, &[&["interpret", "--explain", "--format", format], &QUERY]).1
    };
    assert!(!shown("text").contains('\x1b'));
    let page = shown("html");
    assert!(
        !page.contains("<script")
            && !page.contains("@cmd <b>")
            && page.contains("<mark>vehicle</mark>")
    );
    let table = shown("csv");
    assert!(table.contains(",\"'=1+1 <script>") && table.contains(",\"'@cmd <b>\","), "{table}");
}

#[test]
fn a_trained_model_is_used_and_never_replaces_an_input() {
    let folder = tempfile::tempdir().unwrap();
    let model = folder.path().join("vehicle.model");
    let train = |out| {
        run(&[
            &["train", "--labels", "fixtures/labels.jsonl", "--out", out, "./fixtures/opinions"],
            &QUERY,
        ])
    };
    let (status, _, errors) = train(model.to_str().unwrap());
    assert!(status == 0 && errors.contains("128 sentences"), "{errors}");
    let rank = |more: &[&str]| {
        run(&[&["interpret", "--top", "1", "--format", "jsonl", "fixtures/opinions"], &QUERY, more])
    };
    let (own, default) =
        (records(&rank(&["--model", model.to_str().unwrap()]).1), records(&rank(&[]).1));
    assert!(own[0]["value"] == "high" && own[0]["score"] != default[0]["score"]);
    assert!(rank(&["--model", "fixtures/provision.txt"]).2.contains("not a headnote model file"));

    let labels = folder.path().join("labels.jsonl");
    fs::write(&labels, "mine").unwrap();
    let labels = labels.to_str().unwrap();
    let (status, ..) =
        run(&[&["train", "--labels", labels, "--out", labels, "fixtures/opinions"], &QUERY]);
    assert_eq!((status, &*fs::read_to_string(labels).unwrap()), (2, "mine"));
    assert_eq!((train(labels).0, &*fs::read_to_string(labels).unwrap()), (2, "mine"));

    let trained = fs::read(&model).unwrap();
    let mistaken =
        ["--term", "refuge", "--provision", "A refuge.", "--out", model.to_str().unwrap()];
    let (status, _, errors) =
        run(&[&["train", "--labels", "fixtures/labels.jsonl", "fixtures/opinions"], &mistaken]);
    assert!(
        status == 1
            && errors.contains("no model is written")
            && fs::read(&model).unwrap() == trained
    );
}

#[test]
fn sentences_citations_and_parses_are_printed() {
    let text = "We affirm. See 16 U.S.C. § 9901(a).";
    let sentences = records(&run_on("a.txt", text, &[&["sentences", "--format", "jsonl"]]).1);
    assert_eq!((&sentences[1]["start"], &sentences[1]["text"]), (&11.into(), &text[11..].into()));
    let citations = records(&run_on("a.txt", text, &[&["citations", "--format", "jsonl"]]).1);
    assert_eq!((&citations[0]["title"], &citations[0]["path"]), (&"16".into(), &vec!["a"].into()));
    let parsed = run_on("a.txt", text, &[&["parse"]]).1;
    assert!(
        parsed.contains("1\tWe\twe\tPRON\t_\t_\t2\tnsubj\t")
            && parsed.contains("2\t16 U.S.C. § 9901(a)\t")
    );
    let again = run_on(
        "a.conllu",
        "1\tWe\t_\t_\t_\t_\t_\t_\t_\t_\n2\tcannot\t_\t_\t_\t_\t_\t_\t_\t_\n",
        &[&["parse", "--conllu"]],
    )
    .1;
    assert!(again.contains("\n2\tcannot\t") && again.starts_with("1\tWe\twe\tPRON"), "{again}");
}
