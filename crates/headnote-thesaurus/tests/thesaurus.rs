//! Reading, look-up, saving and the embedded sets.

use headnote_thesaurus::{Error, Problem, SynonymSet, Thesaurus, lemmas};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn parse(text: &str) -> Thesaurus {
    text.parse().unwrap()
}

fn fault(result: Result<Thesaurus, Error>) -> (usize, Problem) {
    match result {
        Err(Error::Line { line, problem, .. }) => (line, problem),
        other => panic!("{other:?}"),
    }
}

#[test]
fn files_as_people_save_them_read_alike() {
    let clean = parse("trade secret, know-how\nbuy, purchase");
    for text in [
        "\u{feff}Trade Secret,know-how,,\r\n,,,\r\nbuy,purchase,,\r\n",
        "\"# ours, all\"\r\"trade secret\";\"know-how\"\rbuy;purchase",
        "trade\u{a0}secret\tknow-how\n\n  buy , purchase # verbs\npurchase, buy",
    ] {
        assert_eq!(parse(text), clean, "{text:?}");
    }
}

#[test]
fn errors_give_the_line() {
    assert_eq!(fault("# sets\r\n\r\nbuy purchase".parse()), (3, Problem::TooFewTerms));
    assert_eq!(fault("a, b => c".parse()), (1, Problem::UnexpectedMapping));
    assert_eq!(fault("a, --".parse()), (1, Problem::NotATerm("--".into())));
    assert_eq!(fault(format!("a, {}", "b".repeat(201)).parse()), (1, Problem::TermTooLong));
    assert_eq!(fault(Thesaurus::from_solr("a, b\na =>")), (2, Problem::BadMapping));
    assert_eq!(fault(Thesaurus::from_solr("a => b => c")), (1, Problem::BadMapping));
    assert_eq!(fault(Thesaurus::from_wordnet("1 04 n 02 suit 0 | x")), (1, Problem::BadSynset));
}

#[test]
fn solr_mappings_and_escapes() {
    let solr = Thesaurus::from_solr("alone\nx, y => z\n1\\,000, thousand\nq => q").unwrap();
    let sets: Vec<Vec<_>> = solr.sets().iter().map(|set| set.terms().collect()).collect();
    assert_eq!(sets, [["x", "z"], ["y", "z"], ["1,000", "thousand"]]);
}

#[test]
fn open_tells_the_formats_apart_and_names_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        std::fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name)
    };
    assert_eq!(Thesaurus::open(write("solr", "car => auto")).unwrap(), parse("car, auto"));
    let message = Thesaurus::open(write("bad.txt", "a, b\nc")).unwrap_err().to_string();
    assert!(message.contains("bad.txt, line 2: a set needs"), "{message}");
    for name in ["data.noun", "data.verb", "data.adv"] {
        write(name, "  1 A licence\n00000001 03 n 01 lone 0 000 | one word\n");
    }
    write("data.adj", "00000002 00 s 02 in_plenty 0 galore(ip) 0 000 | many\n");
    assert_eq!(Thesaurus::open(folder.path()).unwrap(), parse("in plenty, galore"));
}

#[test]
fn any_inflection_or_hyphenation_finds_a_term() {
    let thesaurus =
        parse("third party, outsider\nholding, ruling\nset aside, vacate\nknow-how, skill");
    for term in ["Third Parties", "third-party", "holdings", "holding", "setting aside", "know how"]
    {
        assert_eq!(thesaurus.synonyms(term).len(), 1, "{term}");
        let words = lemmas(term);
        let found: Vec<_> = thesaurus.find(&words).map(|found| found.range()).collect();
        assert_eq!((found.len(), &found[0]), (1, &(0..words.len())), "{term}");
    }
    assert_eq!(thesaurus.sets_with("third").len() + thesaurus.sets_with("").len(), 0);
}

#[test]
fn an_unfinished_phrase_falls_back_to_its_first_word() {
    let thesaurus = parse("cause, reason\ncause of action, claim\naction, suit");
    let words = lemmas("the cause of a cause of action");
    let longest: Vec<_> = thesaurus.find(&words).map(|found| found.range()).collect();
    assert_eq!(longest, [1..2, 4..7]);
    let all: Vec<_> = thesaurus.find_overlapping(&words).map(|found| found.range()).collect();
    assert_eq!(all, [1..2, 4..5, 4..7, 6..7]);
}

#[test]
fn expansion_links_two_words_through_a_third() {
    let thesaurus = parse("contract, promise\npromise, pledge");
    assert_eq!(thesaurus.expand(&["contract"]), ["contract", "promise"]);
    assert_eq!(thesaurus.expand(&["pledge"]), ["promise", "pledge"]);
}

#[test]
fn ids_and_the_saved_layout_are_fixed() {
    let id = SynonymSet::new(["buy", "purchase"]).unwrap().id();
    assert_eq!(id.to_string(), "c9ea1d04cdbdddeb");
    assert_eq!(parse("x, y").merge(&parse("Purchase, buy")).sets()[1].id(), id);
    assert_eq!(postcard::to_stdvec(&parse("a, b")).unwrap(), b"\x01\x02\x01a\x01b");
    assert!(serde_json::from_str::<Thesaurus>(r#"[["alone"]]"#).is_err());
}

#[test]
fn the_embedded_sets_are_tidy_and_every_term_finds_its_set() {
    let legal = Thesaurus::legal();
    let read = parse(include_str!("../data/model-written.txt"));
    assert_eq!(legal, read.merge(&parse(include_str!("../data/derived.txt"))));
    for set in legal.sets() {
        assert!(set.terms().count() <= 16, "{set}");
        for term in set.terms() {
            assert!(legal.sets_with(term).any(|other| other == set), "{term}");
            let words = lemmas(term);
            assert_eq!(legal.find(&words).next().unwrap().range(), 0..words.len(), "{term}");
        }
    }
}

#[test]
fn it_crosses_threads() {
    let legal = Thesaurus::legal();
    assert!(std::thread::scope(|s| s.spawn(|| legal.sets_with("court").len()).join().unwrap()) > 0);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn what_is_read_survives_saving(text in "([a-cİé§' .-]{1,6}(,|, |\n|=>|\\\\|;)){0,8}") {
        let read = [text.parse(), Thesaurus::from_solr(&text), Thesaurus::from_wordnet(&text)];
        for thesaurus in read.into_iter().flatten() {
            let saved = postcard::to_stdvec(&thesaurus).unwrap();
            prop_assert_eq!(&postcard::from_bytes::<Thesaurus>(&saved).unwrap(), &thesaurus);
            let words = lemmas(&text);
            let found: Vec<_> = thesaurus.find(&words).map(|found| found.range()).collect();
            prop_assert!(found.windows(2).all(|pair| pair[0].end <= pair[1].start));
        }
    }

    #[test]
    fn a_subset_finds_its_sets_where_the_whole_does(
        text in "([a-c]( [a-c])?, [a-c]( [a-c])?, z\n){1,5}",
        words in prop::collection::vec("[a-c-]", 0..12),
    ) {
        let whole = parse(&text);
        let set = &whole.sets()[0];
        let places = |thesaurus: &Thesaurus| -> Vec<_> {
            let found = thesaurus.find_overlapping(&words);
            found.filter(|found| found.sets().any(|s| s == set)).map(|found| found.range()).collect()
        };
        prop_assert_eq!(places(&whole), places(&whole.subset([set.id()])));
    }
}
