//! What holds for any string.

use std::ops::Range;

use headnote_text::{Term, lemma, mend_hyphenation, paragraphs, quotations, sentences, tokens};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const PIECES: [&str; 40] = [
    ".",
    ". ",
    "?",
    "!",
    " ",
    "\n",
    "\r\n",
    "\u{c}",
    "\u{a0}",
    "\u{2028}",
    "\"",
    "'",
    "“",
    "”",
    "‘",
    "’",
    "``",
    "(",
    ")",
    "[",
    "]",
    "[4]",
    "*12",
    "-",
    "\u{ad}",
    "§",
    "3",
    "²",
    "é",
    "\u{301}",
    "The",
    "Id",
    "v",
    "U.S.C",
    "test",
    "n't",
    "A",
    "s",
    ":",
    "a very long run of plain words without any mark in it",
];

fn text() -> impl Strategy<Value = String> {
    prop_oneof![4 => prop::collection::vec(prop::sample::select(&PIECES[..]), 0..60).prop_map(|p| p.concat()), 1 => ".*"]
}

/// The spans are ordered and disjoint, and only white space lies outside them.
fn assert_covers(text: &str, spans: impl Iterator<Item = Range<usize>>) {
    let mut end = 0;
    for span in spans {
        assert_eq!(text[end..span.start].trim(), "");
        assert!(!span.is_empty() && text[span.clone()].trim().len() == span.len());
        end = span.end;
    }
    assert_eq!(text[end..].trim(), "");
}

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn sentences_paragraphs_and_tokens_cover_the_text(text in text()) {
        assert_covers(&text, sentences(&text).map(|sentence| sentence.span()));
        assert_covers(&text, paragraphs(&text));
        assert_covers(&text, tokens(&text).map(|token| token.span()));
    }

    #[test]
    fn cleaning_keeps_the_letters(text in text()) {
        let letters = |text: &str| text.chars().filter(char::is_ascii_alphanumeric).collect::<String>();
        prop_assert_eq!(letters(&mend_hyphenation(&text)), letters(&text));
        for token in tokens(&text) {
            prop_assert!(letters(&token.clean()).len() >= letters(token.text()).len());
            prop_assert!(!lemma(token.text()).is_empty());
        }
    }

    #[test]
    fn quotations_nest(text in text()) {
        let found = quotations(&text);
        for (at, quotation) in found.iter().enumerate() {
            let span = quotation.span();
            prop_assert!(text[quotation.inner()].len() < text[span.clone()].len());
            let around: Vec<_> = found[..at].iter().filter(|earlier| earlier.span().end > span.start).collect();
            prop_assert!(around.iter().all(|earlier| earlier.span().end >= span.end));
            prop_assert_eq!(around.len(), quotation.depth());
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn mentions_are_ordered_pieces_of_the_text(term in "[tesé3.\\-'( ]{1,6}", text in text()) {
        let Ok(term) = Term::new(&term) else { return Ok(()) };
        let (text, mut end) = (format!("{text} {} {text}", term.as_str()), 0);
        for span in term.find_iter(&text) {
            prop_assert!(end <= span.start && !text[span.clone()].is_empty());
            end = span.end;
        }
    }
}

/// Quadratic work on any of these would take many minutes.
#[test]
fn a_megabyte_of_any_one_piece_is_covered() {
    let term = Term::new("test case").unwrap();
    for piece in PIECES
        .into_iter()
        .chain([". . ", "a.", "A. ", "(a. B", "a-", "test ", "test[", ".[1]", ". ” ", "1 "])
    {
        let text = piece.repeat(1_000_000 / piece.len());
        assert_covers(&text, sentences(&text).map(|sentence| sentence.span()));
        assert_covers(
            &text,
            tokens(&text).inspect(|token| drop(token.clean())).map(|token| token.span()),
        );
        assert!(quotations(&text).len() <= text.len() / 2 && !term.is_in(&text));
    }
}
