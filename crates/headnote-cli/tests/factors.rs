//! `headnote factors` and `headnote synonyms`, as a user runs them.

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const SUMMARIES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/marked-up");

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Folder {
        let folder = TempDir::new().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        Folder(folder)
    }

    /// Checks the exit status, and returns standard output and then standard error.
    fn run(&self, arguments: &str, status: i32) -> String {
        let arguments =
            arguments.split(' ').map(|word| if word == "SUMMARIES" { SUMMARIES } else { word });
        let output = Command::new(env!("CARGO_BIN_EXE_headnote"))
            .current_dir(&self.0)
            .args(arguments)
            .output()
            .unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{text}");
        text
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn a_model_is_the_same_at_any_thread_count_and_points_to_its_evidence() {
    let text = "Roké sued Yarde. Yarde knew that the formula was confidential.";
    let folder = Folder::with(&[("new.txt", text)]);
    folder.run("factors train SUMMARIES --out one --threads 1", 0);
    folder.run("factors train SUMMARIES --out three --threads 3", 0);
    assert!(folder.read("one") == folder.read("three"));
    let record: Value =
        serde_json::from_str(&folder.run("factors assign --model one new.txt --format jsonl", 0))
            .unwrap();
    let evidence = &record["evidence"][0];
    assert_eq!((&record["document"], &record["factor"]), (&"new.txt".into(), &"f21".into()));
    assert_eq!(
        (&evidence["sentence"], &evidence["start"], &evidence["end"]),
        (&1.into(), &18.into(), &text.len().into())
    );
}

#[test]
fn a_model_carries_its_own_synonyms_and_prints_rules() {
    let marked =
        "[oath She broke the pledge. oath] She broke the oar. [oath She broke the vow. oath]";
    let folder = Folder::with(&[
        ("a.txt", marked),
        ("sets", "pledge, vow, zorp"),
        ("new.txt", "He made a zorp."),
    ]);
    folder.run("factors train a.txt --mark oath --preset paper --thesaurus-file sets --only-own-sets --out model", 0);
    assert_eq!(folder.run("synonyms zorps --thesaurus-file sets", 0), "pledge, vow, zorp\n");
    fs::remove_file(folder.0.path().join("sets")).unwrap();
    assert!(folder.run("factors assign --model model new.txt", 0).contains("He made a zorp."));
    assert_eq!(
        folder.run("factors rules --model model", 0),
        "== oath\nif any of (pledge, vow, zorp) then oath (2 of 2 marked)\nelse not oath (0 of 1 marked)\n"
    );
    folder.run("factors rules --model model --factor f9", 2);
}

#[test]
fn own_synonyms_are_decoded_like_any_text() {
    let folder = Folder::with(&[("none", "# to do")]);
    let wide = "\u{feff}zorp\tcafé".encode_utf16().flat_map(u16::to_le_bytes);
    fs::write(folder.0.path().join("wide"), Vec::from_iter(wide)).unwrap();
    fs::write(folder.0.path().join("latin"), b"zorp, caf\xe9").unwrap();
    for file in ["wide", "latin --encoding latin1"] {
        let command = format!("synonyms zorp --thesaurus-file {file}");
        assert_eq!(folder.run(&command, 0), "zorp, café\n");
    }
    assert!(folder.run("synonyms zorp --thesaurus-file latin", 1).contains("--encoding"));
    assert!(folder.run("synonyms zorp --thesaurus-file none", 0).contains("none holds no"));
}

#[test]
fn an_empty_folder_is_pointed_out() {
    assert_eq!(Folder::with(&[]).run("sentences .", 0), "note: the folder . is empty\n");
}

#[test]
fn a_faulty_mark_stops_training_and_inputs_are_never_overwritten() {
    let folder = Folder::with(&[("a.txt", "It sold.\nIt [f1 sank."), ("model", "headnote 0")]);
    assert!(
        folder
            .run("factors train SUMMARIES a.txt --out model", 1)
            .contains("a.txt:2:4: the mark [f1")
    );
    assert_eq!(folder.read("model"), b"headnote 0");
    folder.run("factors train a.txt --out a.txt", 2);
    folder.run("factors evaluate a.txt --chart a.txt", 2);
    assert!(folder.run("factors evaluate a.txt --chart a.png", 2).contains("SVG"));
    folder.run("factors assign --model model a.txt", 1);
}

#[test]
fn evaluation_covers_each_factor_in_each_thesaurus_mode() {
    let folder = Folder::with(&[]);
    let output =
        folder.run("factors evaluate SUMMARIES --preset paper --chart chart.svg --format jsonl", 0);
    let records: Vec<Value> =
        output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let factors: Vec<_> =
        records.iter().filter(|r| r["thesaurus"] == "expand").map(|r| &r["factor"]).collect();
    assert_eq!(factors, ["f1", "f4", "f6", "f15", "f16", "f18", "f19", "f21"]);
    assert_eq!(
        String::from_utf8(folder.read("chart.svg")).unwrap().matches("recall, splits:").count(),
        8
    );
}

const PROBLEM: &str = include_str!("../../../fixtures/trade-secrets/problem.txt");
const DECIDED: &str = include_str!("../../../fixtures/trade-secrets/cases.jsonl");

fn records(text: &str) -> Vec<Value> {
    text.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
}

#[test]
fn the_embedded_model_names_sides_and_says_where_its_labels_came_from() {
    let folder = Folder::with(&[("problem.txt", PROBLEM)]);
    let text = folder.run("factors assign problem.txt", 0);
    assert!(
        text.contains("F6 security-measures, for the plaintiff") && text.contains("model-made")
    );
    let first = &records(&folder.run("factors assign problem.txt --format jsonl", 0))[0];
    let fields = ["factor", "side", "training_labels"].map(|field| first[field].as_str().unwrap());
    assert_eq!(fields, ["F1", "defendant", "model-made"]);
}

#[test]
fn a_text_and_its_factors_lead_to_the_same_precedents() {
    let folder = Folder::with(&[("problem.txt", PROBLEM), ("cases.jsonl", DECIDED)]);
    for problem in ["problem.txt", "--factors F1,f6,unique-product,F16,F21"] {
        let command = format!("factors compare --cases cases.jsonl --format jsonl {problem}");
        let found = records(&folder.run(&command, 0));
        let names: Vec<_> = found.iter().map(|record| &record["precedent"]).collect();
        assert_eq!(names, ["Alderwick", "Brackwater", "Fennimore"]);
        assert_eq!(found[1]["counterexamples"][0]["strength"], "more-on-point");
    }
    assert!(folder.run("factors compare --factors F9", 2).contains("\"F9\""));
    folder.run("factors compare", 2);
}

#[test]
fn users_bring_their_own_domain() {
    let folder = Folder::with(&[
        (
            "hunt.txt",
            "issue | had | | whether he had it\nfactor | A | wounded | p | had | It bled.",
        ),
        ("cases.jsonl", r#"{"id": "Fox", "winner": "P", "factors": ["a"]}"#),
    ]);
    let text = folder.run("factors compare --domain hunt.txt --cases cases.jsonl --factors A", 0);
    assert!(text.contains("as in Fox: both cases have A wounded."), "{text}");
    assert!(folder.run("factors compare --domain hunt.txt --factors A", 2).contains("--cases"));
    assert!(folder.run("factors compare --cases cases.jsonl --factors F1", 1).contains("Fox has"));
}

#[test]
fn one_marked_passage_finds_another() {
    let marked = "Dov sold glue. [f6 The formula was locked in a safe. f6]";
    let folder = Folder::with(&[("problem.txt", PROBLEM), ("marked.txt", marked)]);
    for examples in ["--examples marked.txt", "--passage locks"] {
        let command = format!("factors find {examples} --top 1 --format jsonl problem.txt");
        assert_eq!(records(&folder.run(&command, 0))[0]["sentence"], 1);
    }
    folder.run("factors find --examples marked.txt --factor f1 problem.txt", 2);
    assert!(folder.run("factors evaluate SUMMARIES", 0).contains("\nbaseline "));
}
