//! Trees built from written-out heads, with no model involved.

use headnote_syntax::{Node, Relation, Tag, Tree, TreeError, conllu};
use headnote_text::tokens;

/// `heads` count from 1, with 0 for the root.
fn tree<'a>(text: &'a str, heads: &[usize]) -> Result<Tree<'a>, TreeError> {
    let node = |(token, head): (headnote_syntax::Token<'a>, &usize)| {
        let tag = if token.text() == "." { Tag::Punct } else { Tag::Noun };
        Node { token, tag, head: head.checked_sub(1), relation: Relation::Dep, lemma: None }
    };
    Tree::new(tokens(text).zip(heads).map(node).collect())
}

/// The shape of the 2016 paper's example: of thirteen words, only "no" lies below the term.
const LANE: &str = "The lane where no wagons are parked was paved during the first week.";
const LANE_HEADS: [usize; 14] = [2, 9, 7, 5, 7, 7, 2, 9, 0, 13, 13, 13, 9, 9];

fn span(word: &str) -> std::ops::Range<usize> {
    LANE.find(word).map(|start| start..start + word.len()).unwrap()
}

#[test]
fn the_depth_ratio_counts_words_below_the_term() {
    let tree = tree(LANE, &LANE_HEADS).unwrap();
    assert_eq!(tree.depth_ratio(span("wagons")), Some(1.0 / 13.0));
    assert_eq!(tree.depth_ratio(span("paved")), Some(12.0 / 13.0));
    assert_eq!(tree.depth_ratio(span("no")), Some(0.0));
    assert_eq!(tree.depth_ratio(span("first week")), tree.depth_ratio(span("week")));
    assert_eq!(tree.depth_ratio(200..210), None);
}

#[test]
fn words_know_their_relatives() {
    let tree = tree(LANE, &LANE_HEADS).unwrap();
    let word = |text| tree.head_of(span(text)).unwrap();
    let texts = |words: Vec<headnote_syntax::Word<'_>>| {
        words.iter().map(|w| w.text()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(texts(word("parked").children().collect()), "where wagons are");
    assert_eq!(texts(word("no").path_to(word("first"))), "no wagons parked lane paved week first");
    assert_eq!(&LANE[word("lane").subtree_span()], "The lane where no wagons are parked");
    assert_eq!((word("no").depth(), tree.root()), (4, Some(word("paved"))));
}

#[test]
fn a_tree_prints_under_its_root() {
    let printed = tree("old wagons break axles", &[2, 3, 0, 3]).unwrap().to_string();
    assert_eq!(
        printed,
        "break NOUN dep\n├─ wagons NOUN dep\n│  └─ old NOUN dep\n└─ axles NOUN dep\n"
    );
}

#[test]
fn what_is_no_tree_is_refused() {
    assert_eq!(tree("a b c", &[0, 3, 2]), Err(TreeError::Cycle));
    assert_eq!(tree("a b c", &[0, 0, 2]), Err(TreeError::Roots(2)));
    assert_eq!(tree("a b c", &[0, 1, 4]), Err(TreeError::MissingHead(2)));
}

#[test]
fn conllu_skips_ranges_and_reports_faults_by_line() {
    let file = "\u{feff}# text = We can't\r\n1\tWe\twe\tPRON\t_\t_\t2\tnsubj:outer\t_\t_\r\n2-3\tcan't\t_\t_\t_\t_\t_\t_\t_\t_\r\n\
                2\tca\tcan\tAUX\t_\t_\t0\troot\t_\t_\r\n3\tn't\t_\tPART\t_\t_\t2\tadvmod\t_\t_\r\n\r\n\
                1 spaces\n\n1\tYes\t_\tYEP\t_\t_\t0\troot\t_\t_";
    let sentences: Vec<_> = conllu::read(file).collect();
    let first = sentences[0].as_ref().unwrap().tree().unwrap();
    assert_eq!(first.words().map(|word| word.lemma()).collect::<Vec<_>>(), ["we", "can", "not"]);
    assert_eq!(first.get(0).unwrap().relation(), Relation::Nsubj);
    assert_eq!(
        sentences[1].as_ref().unwrap_err().to_string(),
        "line 7: expected 10 columns separated by tabs, found 1"
    );
    assert_eq!(
        sentences[2].as_ref().unwrap().tree().unwrap_err().to_string(),
        "line 9: \"YEP\" is not a valid UPOS tag"
    );
}
