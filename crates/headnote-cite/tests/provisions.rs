//! Provisions as people type them.

use headnote_cite::{Extractor, Provision};

fn parse(text: &str) -> Provision<'static> {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn spellings_agree() {
    let spellings = [
        "16 USC 9901(a)",
        "16 usc 9901(a)",
        "16USC9901(a)",
        " 16 U. S. C. §9901 (a). ",
        "16 U.S.C.A. § 9901(a) (West 2010)",
        "16 U.S. Code § 9901(a)",
        "16 U.S.C. sec. 9901(a)",
        "16\u{a0}U.S.C.\u{a0}§\u{a0}9901(a)",
        "section 9901(a) of title 16",
        "Section 9901(a) of Title 16 of the United States Code",
        "Title 16, United States Code, Section 9901(a)",
        "title 16, section 9901(a)",
    ];
    for spelling in spellings {
        assert_eq!(parse(spelling), parse("16 U.S.C. § 9901(a)"), "{spelling}");
    }
}

#[test]
fn prints_in_standard_form() {
    for (typed, standard) in [
        ("29 cfr 553.23(c)", "29 C.F.R. § 553.23(c)"),
        ("Treas. Reg. § 1.61-1", "26 C.F.R. § 1.61-1"),
        ("IRC 61(a)", "26 U.S.C. § 61(a)"),
        ("7 U.S.C. § 1a(29)", "7 U.S.C. § 1a(29)"),
        ("29 U.S.C. § 623(i)(10)(A)(iv)", "29 U.S.C. § 623(i)(10)(A)(iv)"),
        ("California Penal Code section 502(c)", "Cal. Penal Code § 502(c)"),
        ("cal. penal code § 502", "Cal. Penal Code § 502"),
        ("Cal. Penal Code 502(c)", "Cal. Penal Code § 502(c)"),
        ("RCW 9.73.030", "Wash. Rev. Code § 9.73.030"),
        ("Rule 56(c) of the Federal Rules of Civil Procedure", "Fed. R. Civ. P. 56(c)"),
        ("Article 1, Section 8 of the United States Constitution", "U.S. Const. art. I, § 8"),
    ] {
        assert_eq!(parse(typed).to_string(), standard);
    }
}

#[test]
fn containment_follows_paths_ranges_and_parts() {
    for (outer, inner, expected) in [
        ("17 USC 1201(a)", "17 USC 1201(a)(3)", true),
        ("17 USC 1201(a)", "17 USC 1201", false),
        ("17 USC 1201(a)", "17 USC 1201(b)", false),
        ("17 USC 120", "17 USC 1201", false),
        ("17 USC 1201", "18 USC 1201", false),
        ("18 USC 2252", "18 USC 2252A", false),
        ("28 USC 1350", "28 USC 1350 note", false),
        ("18 USC §§ 1831-1839", "18 USC 1839(3)", true),
        ("18 USC §§ 1831-1839", "18 USC 184", false),
        ("18 USC 1831", "18 USC §§ 1831-1839", false),
        ("17 USC 106(1)-(3)", "17 USC 106(2)", true),
        ("17 USC 106(1)-(3)", "17 USC 106(4)", false),
        ("18 USC ch. 119", "18 USC 119", false),
        ("29 CFR part 553", "29 CFR 553.23(c)", true),
        ("Fla. Stat. Ann. § 934.03", "Fla. Stat. § 934.03(1)", true),
        ("U.S. Const. art. I", "U.S. Const. amend. I", false),
    ] {
        assert_eq!(parse(outer).contains(&parse(inner)), expected, "{outer} and {inner}");
    }
}

#[test]
fn nearness_has_three_degrees() {
    let degrees = |other: &str| {
        let (a, b) = (parse("17 USC 1201(a)"), parse(other));
        [a.same_section(&b), a.same_title(&b), a.same_code(&b)]
    };
    assert_eq!(degrees("17 USC 1201(b)"), [true, true, true]);
    assert_eq!(degrees("17 USC 106"), [false, true, true]);
    assert_eq!(degrees("18 USC 1201"), [false, false, true]);
    assert_eq!(degrees("17 CFR 1201.1"), [false, false, false]);
}

#[test]
fn an_unresolved_section_matches_nothing() {
    let citations = Extractor::new().extract("It turns on § 1201(a).");
    let bare = citations[0].provision().unwrap();
    assert_eq!((bare.code(), bare.section(), bare.path().collect()), (None, "1201", vec!["a"]));
    assert!(!bare.same_code(bare));
}

#[test]
fn errors_name_the_text_and_the_cause() {
    for (text, cause) in [
        ("vehicles", "expected a citation"),
        ("712 F.3d 204", "expected a citation"),
        ("§ 9901", "names no code"),
        ("USC 9901", "lacks the title"),
        ("16 USC §§ 9901, 9902", "more than one"),
        ("16 USC 9901(a", "\"(a\" is not part"),
        ("16 USC 9901 (a) (b", "\"(b\" is not part"),
        ("16 USC 9901(subsection a)", "\"(subsection a)\" is not part"),
    ] {
        let message = text.parse::<Provision>().unwrap_err().to_string();
        assert!(message.contains(text) && message.contains(cause), "{message}");
    }
}
