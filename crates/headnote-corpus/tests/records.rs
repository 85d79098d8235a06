//! JSON, CSV, encodings, folders and threads.

mod common;

use std::sync::mpsc;

use common::*;
use headnote_corpus::{Corpus, Encoding, OpinionType, Options, total_bytes};
use serde_json::json;

const A: &str = r#"{"id": "a", "text": "See \u00a7 9901 {a}, \"b\\\"."}"#;
const B: &str = r#"{"id": 2, "text": "Reversed.", "tags": [{"x": []}]}"#;

#[test]
fn every_layout_of_json_gives_the_same_records() {
    let pretty = |json| format!("{:#}", serde_json::from_str::<serde_json::Value>(json).unwrap());
    for layout in [
        format!("{A}\n{B}\n"),
        format!("\u{feff}{A}\r\n\r\n\u{feff}{B}"),
        format!("[{A},{B}]"),
        format!("[\n{},\n{}\n]\n", pretty(A), pretty(B)),
        format!("{}\n{}", pretty(A), pretty(B)),
        format!("{A}\r{B}\r"),
        format!(r#"{{"count": 2, "next": null, "results": [{A}, {B}]}}"#),
    ] {
        for name in ["x.json", "x.JSONL", "x"] {
            let found = documents(name, &layout);
            assert_eq!(ids(&found), ["a", "2"], "{name}: {layout}");
            assert_eq!(found[0].text, "See § 9901 {a}, \"b\\\".");
        }
    }
}

#[test]
fn a_bad_record_has_its_line_and_spares_the_rest() {
    for bad in
        [r#"{"id": "c", "text": "cut sh"#, "not json", r#"{"id": "c"}"#, r#"{"text": 5}"#, "7"]
    {
        for name in ["x.jsonl", "x.json"] {
            let (found, errors) = read(name, format!("{A}\r\n\r\n{bad}\n{B}\n"));
            assert_eq!(ids(&found), ["a", "2"], "{name}: {bad}");
            assert!(
                matches!(&errors[..], [error] if error.starts_with(&format!("{name}:3: "))),
                "{errors:?}"
            );
        }
    }
    let (found, errors) = read("x.json", format!("[{A},\n{B}"));
    assert_eq!((found.len(), errors.len()), (2, 1));
}

#[test]
fn limits_refuse_one_record() {
    let large = format!("{A}\n{{\"text\": \"{}\"}}\n{B}", "a".repeat(64 << 20));
    let (found, errors) = read("x.jsonl", &large);
    assert_eq!(ids(&found), ["a", "2"]);
    assert_eq!(errors, ["x.jsonl:2: the document is larger than the limit of 64 MiB"]);
    assert_refused("x.txt", &large, "limit of 64 MiB");
    let (found, errors) = read("x.csv", format!("id,text\na,{}\nb,Fine.", "a".repeat(65 << 20)));
    assert_eq!((ids(&found), errors.len()), (vec!["b"], 1));
    assert_refused("x.json", format!("{{\"casebody\": {}", "[".repeat(9999)), "recursion limit");
}

#[test]
fn a_case_gives_each_of_its_opinions() {
    let opinions = json!({"opinions": [
        {"type": "majority", "text": "We affirm."},
        {"type": "dissent", "text": "I dissent."},
        {"type": "concurring-in-part-and-dissenting-in-part", "text": "I join Part I."},
    ]});
    for body in [json!({"status": "ok", "data": opinions}), opinions] {
        let case = json!({
            "id": 7, "name": "UNITED STATES v. Dale HARLOW", "name_abbreviation": "United States v. Harlow",
            "decision_date": "2031-04-02", "court": {"id": 1, "name": "Court of Appeals"}, "casebody": body,
            "citations": [{"type": "parallel", "cite": "3 X.2d 4"}, {"type": "official", "cite": "912 F.5th 101"}],
        });
        let found = documents("x.json", case.to_string());
        assert_eq!(ids(&found), ["7", "7#2", "7#3"]);
        assert_eq!(found[2].case.opinion_type, Some(OpinionType::PartialDissent));
        let expected = json!({
            "name": "United States v. Harlow", "citation": "912 F.5th 101", "court": "Court of Appeals",
            "date": "2031-04-02", "opinion_type": "dissent",
        });
        assert_eq!((json!(found[1].case), &*found[1].text), (expected, "I dissent."));
    }
    assert_refused("x.json", r#"{"id": 7, "casebody": {"data": null}}"#, "case 7 has no opinions");
}

#[test]
#[cfg(feature = "html")]
fn courtlistener_text_comes_in_its_order_of_preference() {
    let fields = [
        "html_with_citations",
        "xml_harvard",
        "html_columbia",
        "html_lawbox",
        "html_anon_2020",
        "html",
        "plain_text",
    ];
    let mut record = json!({"id": 5, "type": "040dissent"});
    fields.iter().for_each(|field| record[field] = json!(field));
    for field in fields {
        let found = documents("x.json", record.to_string());
        assert_eq!(found[0].text.trim(), field);
        assert_eq!(found[0].case.opinion_type, Some(OpinionType::Dissent));
        record[field] = json!(if field == "html" { "<p> </p>" } else { "" });
    }
    assert_refused("x.json", record.to_string(), "opinion 5 has no text");
}

#[test]
fn bulk_tables_escape_with_a_backslash() {
    let table = "id,type,plain_text,html\n\"1\",\"020lead\",\"A \\\"sled\\\",\nC:\\\\\",\"\"\n\"2\",\"x\"\n\"3\",\"030concurrence\",\"Yes.\",\n";
    let (found, errors) = read("x.csv", table);
    assert_eq!(found[0].text, "A \"sled\",\nC:\\");
    assert_eq!(found[1].case.opinion_type, Some(OpinionType::Concurrence));
    assert_eq!(errors, ["x.csv:4: malformed record: the header has 4 cells, and it has 2"]);
}

#[test]
fn spreadsheets_double_their_quotes() {
    for table in [
        "id,text\na,\"A \"\"sled\"\", C:\\x\"",
        "Opinions\r\n\r\nID;Text;\r\n;;\r\na;\"A \"\"sled\"\", C:\\x\";\r\n",
        "id,text\n\"a\",\"A \\\"sled\\\", C:\\\\x\"\n",
    ] {
        assert_eq!(texts("x.csv", table), ["A \"sled\", C:\\x"]);
    }
    assert_refused(
        "x.csv",
        "id,text\na,\"Cut sh",
        "x.csv:2: malformed record: a quoted cell is never closed",
    );
    assert_refused("x.csv", "id,body\na,b", "no header");
    assert_eq!(
        texts("x", "The history, text, and purpose agree."),
        ["The history, text, and purpose agree."]
    );
}

#[test]
fn text_decodes_or_names_the_option() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    assert_eq!(texts("x.txt", utf16("\u{feff}§ 1\r\n")), ["§ 1\r\n"]);
    assert_eq!(
        documents("x.jsonl", utf16(&format!("\u{feff}{}", format!("{A}\n").repeat(900)))).len(),
        900
    );
    assert_refused("x.txt", utf16("We affirm."), "--encoding");
    assert_refused("x.txt", b"See\n\xa7 1", "x.txt:2: the text is not valid UTF-8");
    let latin = Options::new().encoding(Encoding::for_label(b"windows-1252"));
    assert_eq!(read_with(latin, "x.csv", b"text\n\x93\xa7\x94").0[0].text, "“§”");

    let broken = [utf16("\u{feff}{\"text\": \""), vec![0, 0xd8], utf16(&format!("\"}}\n{B}"))];
    let (found, errors) = read("x.jsonl", broken.concat());
    assert_eq!(ids(&found), ["2"]);
    assert!(errors[0].starts_with("x.jsonl:1: the text is not valid UTF-16LE"));
}

#[test]
#[cfg(feature = "all-formats")]
fn compressed_files_are_read_whole_or_reported() {
    use std::io::Read;
    fn all(mut reader: impl Read) -> Vec<u8> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).unwrap();
        bytes
    }
    let lines = format!("{A}\n{B}\n");
    let lines = lines.as_bytes();
    for (name, packed) in [
        ("x.jsonl.gz", all(flate2::read::GzEncoder::new(lines, Default::default()))),
        ("x.jsonl.bz2", all(bzip2::read::BzEncoder::new(lines, Default::default()))),
        ("x.jsonl.xz", all(liblzma::read::XzEncoder::new(lines, 1))),
        ("x.jsonl.zst", zstd::encode_all(lines, 1).unwrap()),
    ] {
        let twice = packed.repeat(2);
        assert_eq!(ids(&documents(name, &twice)), ["a", "2", "a", "2"]);
        assert_eq!(documents("x", &packed).len(), 2);
        let (found, errors) = read(name, &twice[..packed.len() + 20]);
        assert_eq!((ids(&found), errors.len()), (vec!["a", "2"], 1), "{name}");
    }
}

#[test]
fn folders_come_in_order_at_any_thread_count() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    let line = |id| {
        format!("{{\"id\": {id}, \"casebody\": {{\"opinions\": [{{\"text\": \"a\"}}, {{}}]}}}}\n")
    };
    write("a.jsonl", &(0..5000).map(line).collect::<String>());
    write("b.png", "");
    write("c v. d", "We affirm.");
    write(".hidden", "");
    let name = |error: headnote_corpus::Error| error.to_string();
    let open = || Corpus::open(folder.path()).unwrap();
    let expected: Vec<_> = open().map(|found| found.map(|found| found.id).map_err(name)).collect();
    assert_eq!(expected.len(), 10_002);
    assert!(expected[10_000].as_ref().is_err_and(|error| error.contains("--input-format")));
    for threads in [1, 2] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let found: Vec<_> = pool.install(|| {
            let mut corpus = open();
            corpus.next();
            corpus.map_parallel(|found| found.id).map(|found| found.map_err(name)).collect()
        });
        assert!(found == expected[1..]);
    }

    let (sender, reports) = mpsc::channel();
    let options = Options::new().on_progress(move |progress| sender.send(progress).unwrap());
    options.open_all([folder.path()]).for_each(drop);
    let last = reports.iter().last().unwrap();
    assert_eq!((Some(last.bytes), last.records), (total_bytes([folder.path()]), 5002));
}

#[test]
fn damaged_records_never_give_more_results_than_bytes() {
    for (name, sound) in [
        ("x.json", format!("[{A},\n{B}]")),
        ("x.csv", "id,html\n\"1\",\"<p>\\\"a\"\r\n2,b\n".into()),
    ] {
        for bytes in damaged(sound.as_bytes(), 500) {
            let (found, errors) = read(name, &bytes);
            assert!(found.len() + errors.len() <= bytes.len() + 1);
        }
    }
}
