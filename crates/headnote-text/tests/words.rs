//! Tokens, lemmas, quotations and term matching.

use headnote_text::{Term, TermError, TokenKind, lemma, quotations, tokens};

#[test]
fn tokens_follow_the_treebanks_and_keep_legal_forms_whole() {
    let cases = [
        (
            "See 712 F.3d 204, 18 U.S.C. §§ 1839(3)(B).",
            "See|712|F.3d|204|,|18|U.S.C.|§§|1839(3)(B)|.",
        ),
        (
            "The court's order didn't say; it cannot.",
            "The|court|'s|order|did|n't|say|;|it|can|not|.",
        ),
        ("a well-known non-party paid $1,200.50", "a|well|-|known|non-party|paid|$|1,200.50"),
        (
            "“[t]he transfer[s]” . . . of Acme Corp. *214 here",
            "“|[t]he|transfer[s]|”|. . .|of|Acme|Corp.|*214|here",
        ),
        (
            "the appel-lees' attorney-\nclient pay-\nments",
            "the|appel-lees|'|attorney|-|client|pay-\nments",
        ),
        ("42 U.S.C. § 2000e-3(a), e.g., O’Brien", "42|U.S.C.|§|2000e-3(a)|,|e.g.|,|O’Brien"),
    ];
    for (text, expected) in cases {
        assert_eq!(tokens(text).map(|token| token.text()).collect::<Vec<_>>().join("|"), expected);
    }
    let kinds: Vec<_> = tokens("(a) 12 acres.[3]").map(|token| token.kind()).collect();
    use TokenKind::*;
    assert_eq!(kinds, [Mark, Number, Word, Punctuation, Mark]);
}

#[test]
fn lemmas_are_dictionary_words() {
    let cases = [
        ("trading", "trade"),
        ("held", "hold"),
        ("Children", "child"),
        ("rated", "rate"),
        ("parties", "party"),
        ("business", "business"),
        ("its", "its"),
        ("has", "have"),
        ("permitted", "permit"),
        ("secure", "secure"),
    ];
    for (word, expected) in cases {
        assert_eq!(lemma(word), expected);
    }
}

fn mentions<'a>(term: &str, text: &'a str) -> Vec<&'a str> {
    Term::new(term).unwrap().find_iter(text).map(|span| &text[span]).collect()
}

#[test]
fn a_term_is_found_however_it_is_printed() {
    let cases: [(&str, &[&str]); 9] = [
        (
            "accommodation trade",
            &["Accommodation Trades", "accommodation trading", "accommodation-traded"],
        ),
        (
            "preemployment testing",
            &["pre-employment test", "PREEMPLOYMENT\r\n  TESTS", "pre-\nemployment tested"],
        ),
        (
            "aural transfer",
            &[
                "aural transfer[s]",
                "[a]ural transferred",
                "au-ral trans-\nfer",
                "aural *214 transfer",
            ],
        ),
        (
            "security vulnerabilities",
            &["security vulnerability", "security vulnerabilit[ies]", "security” vulnerability"],
        ),
        ("cyber-crime", &["cybercrimes", "cyber crime", "cyber\u{ad}crime"]),
        ("child", &["children"]),
        ("attorney's fee", &["attorneys’ fees", "attorney fee", "attorney’s fees"]),
        ("financial benefit", &["ﬁnancial beneﬁts", "financial\u{a0}benefit"]),
        ("“401(k) plan”", &["401(k) plans"]),
    ];
    for (term, spellings) in cases {
        for spelling in spellings {
            assert_eq!(
                mentions(term, &format!("It is a ({spelling}), we say.")),
                [*spelling],
                "{term}"
            );
        }
    }
    assert_eq!(mentions("café", "Two CAFÉS"), ["CAFÉS"]);
}

#[test]
fn a_term_is_never_found_inside_another_word() {
    let text = "contest testimony con-test con-\ntest testi-mony test[imony] [con]test pro\u{ad}test testé test2";
    assert_eq!(mentions("test", text), [""; 0]);
    assert_eq!(
        mentions("industrial use", "nonindustrial use, non-industrial use, industrial user"),
        [""; 0]
    );
    assert_eq!(mentions("security", "secure, secured"), [""; 0]);
    assert_eq!(
        mentions("vehicle", "a vehicle-related, motor-vehicle case; the vehicle’s"),
        ["vehicle"; 3]
    );
}

#[test]
fn an_unusable_term_is_refused() {
    assert_eq!(Term::new(" “” ").unwrap_err(), TermError::Empty(" “” ".into()));
    assert_eq!(Term::new(&"a".repeat(201)).unwrap_err(), TermError::TooLong(201));
    assert!(Term::new(&"testing ".repeat(25)).is_ok());
}

#[test]
fn quotations_nest_and_pass_over_apostrophes() {
    let cases: [(&str, &[(&str, usize)]); 7] = [
        (r#"He said "the 'gate' isn't shut" twice."#, &[("the 'gate' isn't shut", 0), ("gate", 1)]),
        ("The plaintiffs' claim on the '123 patent isn’t ‘new’.", &[("new", 0)]),
        ("It is ‘the parties’ own bargain,’ he wrote.", &[("the parties’ own bargain,", 0)]),
        ("Those ‘vehicles’ were towed, as were the ‘carts’ too.", &[("vehicles", 0), ("carts", 0)]),
        (
            "“First part.\n“Second part.” Then “more.”",
            &[("First part.\n“Second part.", 0), ("more.", 0)],
        ),
        (r#"A 6" pipe and a "valve" broke."#, &[("valve", 0)]),
        (r#"It said " `keep out.' " He left."#, &[(" `keep out.' ", 0), ("keep out.", 1)]),
    ];
    for (text, expected) in cases {
        let found: Vec<_> =
            quotations(text).iter().map(|q| (&text[q.inner()], q.depth())).collect();
        assert_eq!(found, expected, "{text}");
    }
}
