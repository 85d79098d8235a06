//! The embedded parser.

use headnote_syntax::{EmbeddedParser, Parser, Relation, Tree, conllu};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn arcs(tree: &Tree<'_>) -> Vec<String> {
    let head = |word: headnote_syntax::Word<'_>| {
        word.head().map_or("ROOT".into(), |head| head.lemma().into_owned())
    };
    tree.words()
        .map(|word| format!("{} {} {}", word.lemma(), word.relation(), head(word)))
        .collect()
}

#[test]
fn legal_prose_gets_its_grammar() {
    let sentence = "Plaintiff argues that “[t]he airboat” does not *214 qualify as a vehi-\ncle, because it floats.";
    let found = arcs(&EmbeddedParser::new().parse(sentence));
    let expected = [
        "argue root ROOT",
        "qualify ccomp argue",
        "airboat nsubj qualify",
        "not advmod qualify",
        "vehicle obl qualify",
        "float advcl qualify",
        "*214 dep not",
    ];
    for arc in expected {
        assert!(found.iter().any(|found| found == arc), "{arc} is not in {found:?}");
    }
}

#[test]
fn a_citation_weighs_as_one_name() {
    let (parser, citation) =
        (EmbeddedParser::new(), "Ives v. Jarrow, 912 F.3d 101, 104 (4th Cir. 2019)");
    let cited = format!("The rule of {citation} bars the claim.");
    let with_citation =
        parser.parse_with_units(&cited, std::slice::from_ref(&(12..12 + citation.len())));
    let with_name = parser.parse("The rule of Johnson bars the claim.");
    assert_eq!(with_citation.get(3).unwrap().relation(), Relation::Nmod);
    assert_eq!(with_citation.depth_ratio(4..8), with_name.depth_ratio(4..8));
}

#[test]
fn an_enormous_sentence_is_one_tree() {
    let sentence = "the seller shall deliver the goods, and the buyer shall pay; ".repeat(2000);
    let tree = EmbeddedParser::new().parse(&sentence);
    assert_eq!(tree.root().unwrap().subtree(), 0..26_000);
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_gives_one_rooted_tree_that_survives_conllu(
        text in "(the |court |is |, |\\(a\\) |\\[|\\]|\\*12 |\n|\\PC|\\pC){0,60}",
        units in prop::collection::vec((0..200usize, 0..200usize), 0..3),
    ) {
        let units: Vec<_> = units.into_iter().map(|(start, end)| start..end).collect();
        let tree = EmbeddedParser::new().parse_with_units(&text, &units);
        prop_assert_eq!(tree.is_empty(), text.trim().is_empty());
        let roots: Vec<_> = tree.words().filter(|word| word.relation() == Relation::Root).collect();
        prop_assert_eq!(&roots, &Vec::from_iter(tree.root()));
        prop_assert!(tree.words().all(|word| word.ancestors().last().unwrap_or(word) == roots[0]));

        let written = conllu::write(&tree).to_string();
        let read = conllu::read(&written).next().map_or_else(Tree::default, |s| s.unwrap().tree().unwrap());
        let shape = |tree: &Tree<'_>| tree.words().map(|w| (w.tag(), w.relation(), w.subtree())).collect::<Vec<_>>();
        prop_assert_eq!(shape(&read), shape(&tree));
    }
}
