//! Reading marks.

use headnote::Document;
use headnote::factors::{Error, Markup};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Each sentence, after its labels.
fn read(text: &str) -> Result<Vec<String>, Error> {
    let case = Markup::new().declare("Secret")?.read(Document::new("a.txt", text))?;
    Ok(case.sentences().map(|(text, labels)| format!("{}|{text}", labels.join(","))).collect())
}

#[test]
fn marks_label_the_sentences_inside_them() {
    let cases: &[(&str, &[&str])] = &[
        ("[f15 f16 It sold. f15 f16] It broke.", &["f15,f16|It sold.", "|It broke."]),
        ("[f15 f16 It sold. f16 f15]", &["f15,f16|It sold."]),
        ("[f1 It sold. f1][f2 It broke. f2]", &["f1|It sold.", "f2|It broke."]),
        ("[F1 It sold. It broke. f1] It sank.", &["f1|It sold.", "f1|It broke.", "|It sank."]),
        ("[f1 It sold. [f2 It broke. f2] f1]", &["f1|It sold.", "f1,f2|It broke."]),
        (
            "[f1 It sold. [f2 It broke. f1] It sank. f2]",
            &["f1|It sold.", "f1,f2|It broke.", "f2|It sank."],
        ),
        ("It sold, and [f1 it broke f1]. It sank.", &["f1|It sold, and it broke.", "|It sank."]),
        ("[ f1, f2\u{a0}It sold.f1,f2 ] It broke.", &["f1,f2|It sold.", "|It broke."]),
        ("[f1\r\nIt sold.\r\nf1]\r\n\r\nIt broke.", &["f1|It sold.", "|It broke."]),
        ("[secret It was secret SECRET].", &["Secret|It was secret."]),
        ("[f1 It sold [see Exhibit F2] well. f1]", &["f1|It sold [see Exhibit F2] well."]),
    ];
    for (text, expected) in cases {
        assert_eq!(read(text).unwrap(), *expected, "{text}");
    }
}

#[test]
fn other_brackets_stay_text() {
    let text = "So \"[t]he rule [5] of [fn1] and [F.2d] holds\" [citations omitted] [f] ] [";
    let case = Markup::new().read(Document::new("a", text)).unwrap();
    assert_eq!(case.document().text, text);
    assert!(case.sentences().all(|(_, labels)| labels.is_empty()));
}

#[test]
fn a_faulty_mark_is_placed_by_line_and_column() {
    for (text, expected) in [
        ("It sold.\r\n§ é [f1 It broke.", "a.txt:2:5: the mark [f1 is not closed"),
        ("[f1 It sold. [f1 It broke. f1]", "a.txt:1:1: the mark [f1 is not closed"),
        ("[f1 f2 It sold. f2]", "a.txt:1:1: the mark [f1 is not closed"),
        ("[f1 It sold.\nIt broke. f2]", "a.txt:2:11: f2] does not match"),
        ("[f2 It sold. f1 f2]", "a.txt:1:14: f1] does not match"),
        ("It sold. f1]", "a.txt:1:10: f1] does not match"),
        ("A [ stray. It sold.\n\nIt broke. f1]", "a.txt:3:11: f1] does not match"),
        ("[f1] It sold.", "a.txt:1:1: the mark [f1 holds no text"),
    ] {
        let message = read(text).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{text}: {message}");
    }
    assert!(matches!(Markup::new().declare("two words"), Err(Error::Name(_))));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_is_read_or_refused(text in r"(\[|\]|f1|F2|secret| |\n|\.|,|é|It){0,24}") {
        match Markup::new().read(Document::new("a", &text)) {
            Ok(case) => prop_assert_eq!(case.document().text.matches("It").count(), text.matches("It").count()),
            Err(error) => prop_assert!(matches!(error, Error::Mark { .. }), "{error}"),
        }
    }
}
