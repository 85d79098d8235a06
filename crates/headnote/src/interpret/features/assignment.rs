use headnote_syntax::{Relation, Tag, Word};

use super::clause::{
    KINDS, has_child, is_any, is_denied, is_negated, is_nominal, is_subject, stand_in, subject,
};
use crate::interpret::Passage;
use crate::interpret::labels::labels;

/// "A VERB B" makes A a case of B.
const FALLS_UNDER: &[&str] =
    &["constitute", "become", "remain", "represent", "comprise", "meet", "satisfy", "fit"];
/// So does "A VERB as B", "A VERB within B", or "A is VERBed B".
const COUNTS_AS: &[&str] = &[
    "qualify",
    "count",
    "serve",
    "function",
    "classify",
    "treat",
    "regard",
    "characterize",
    "categorize",
    "view",
    "consider",
    "deem",
    "call",
    "label",
    "describe",
    "recognize",
    "fall",
    "come",
    "fit",
    "amount",
    "make",
    "render",
];
/// "A VERB B" makes B a case of A.
const COVERS: &[&str] = &["include", "encompass", "cover", "embrace", "reach", "extend"];
const EQUALS: &[&str] = &["mean", "equal", "denote", "signify", "connote", "refer"];
const DEFINES: &[&str] = &["define", "construe", "interpret", "understand", "read"];
const CONTRASTS: &[&str] = &["exclude", "differ"];
const MODALS: &[&str] = &["may", "might", "can", "could"];

labels! {
    /// Whether a sentence says that the term is, or is not, something else.
    Assignment {
        /// "A cart may be a vehicle", "A cart qualifies as a vehicle", "'Vehicle' includes carts".
        OtherIsCase "other_is_case" "something is said to be a case of the term",
        /// "A vehicle may be a weapon", "A vehicle is a kind of machine".
        TermIsCase "term_is_case" "the term is said to be a case of something",
        /// "A cart is a vehicle", "'Vehicle' means a conveyance".
        Same "same" "the term is equated with something",
        /// Any of the others, negated.
        NotSame "not_same" "the term is contrasted with something",
        None "none" "the term is neither equated nor contrasted",
    }
}

impl Assignment {
    /// Reads the parse around each mention. Negation comes first, then the paper's order.
    pub fn of(passage: &Passage) -> Assignment {
        Assignment::among(passage.heads())
    }

    pub(in crate::interpret) fn among<'t>(terms: impl Iterator<Item = Word<'t>>) -> Assignment {
        let found = terms.filter_map(|term| {
            let place = stand_in(term);
            let (predicate, label) = link(place, term)?;
            let is_denied = is_negated(predicate) || is_denied(place) || is_denied(term);
            Some(if is_denied { Assignment::NotSame } else { label })
        });
        found.min_by_key(|&label| (label != Assignment::NotSame, label)).unwrap_or(Assignment::None)
    }
}

/// The predicate that ties the term at `place` to something else, and how.
fn link<'t>(place: Word<'t>, term: Word<'t>) -> Option<(Word<'t>, Assignment)> {
    let is_hedged =
        |predicate| has_child(predicate, Relation::Aux, MODALS) || is_any(predicate, KINDS);
    let is_copular = |predicate: Word<'_>| predicate.child(Relation::Cop).is_some();
    let is_oblique = |word: Word<'_>| word.child(Relation::Case).is_some();
    if is_copular(place) && subject(place).is_some() {
        return match () {
            () if has_child(place, Relation::Case, &["within"]) && place != term => {
                Some((place, Assignment::OtherIsCase))
            }
            () if has_child(place, Relation::Case, &["outside"]) && place != term => {
                Some((place, Assignment::NotSame))
            }
            () if is_oblique(place) => None,
            () if is_hedged(place) => Some((place, Assignment::OtherIsCase)),
            () => Some((place, Assignment::Same)),
        };
    }
    let head = place.head()?;
    let is_marked = |word| {
        [Relation::Case, Relation::Mark]
            .into_iter()
            .any(|r| has_child(word, r, &["as", "to", "within"]))
    };
    let has_complement = head.children().any(|child| child != place && is_marked(child));
    let is_patient = matches!(place.relation(), Relation::Obj | Relation::NsubjPass);
    let label = match place.relation() {
        _ if is_patient && is_any(head, DEFINES) && has_complement => Assignment::Same,
        _ if is_subject(place) && is_copular(head) => match head.tag() {
            Tag::Adj if is_any(head, &["different", "distinct"]) => Assignment::NotSame,
            Tag::Adj if is_any(head, &["same", "synonymous", "equivalent", "identical"]) => {
                Assignment::Same
            }
            _ if !is_nominal(head) || is_oblique(head) => return None,
            _ if is_hedged(head) => Assignment::TermIsCase,
            _ => Assignment::Same,
        },
        _ if is_any(head, CONTRASTS) && place.relation() != Relation::NsubjPass && !is_patient => {
            Assignment::NotSame
        }
        _ if is_any(head, EQUALS) && (is_subject(place) || is_patient) => Assignment::Same,
        Relation::Nsubj if is_any(head, COVERS) => Assignment::OtherIsCase,
        Relation::Nsubj if is_any(head, FALLS_UNDER) => Assignment::TermIsCase,
        Relation::Nsubj | Relation::NsubjPass if is_any(head, COUNTS_AS) && names_class(head) => {
            Assignment::TermIsCase
        }
        Relation::Obj if is_any(head, COVERS) => Assignment::TermIsCase,
        Relation::Obj | Relation::Xcomp if is_any(head, FALLS_UNDER) => Assignment::OtherIsCase,
        _ if is_any(head, COUNTS_AS) && is_class(place) => Assignment::OtherIsCase,
        _ => return None,
    };
    Some((head, label))
}

/// Whether `word` is the class in "counts as a vehicle" or "is deemed a vehicle".
fn is_class(word: Word<'_>) -> bool {
    let is_passive = word.head().is_some_and(|verb| verb.child(Relation::AuxPass).is_some());
    let amounts = word.head().is_some_and(|verb| is_any(verb, &["amount"]));
    let markers: &[&str] = if amounts { &["to"] } else { &["as", "within"] };
    match word.relation() {
        Relation::Xcomp => word.tag() != Tag::Verb,
        Relation::Obj => is_passive,
        _ => {
            has_child(word, Relation::Case, markers)
                || has_child(word, Relation::Mark, &["as"]) && is_nominal(word)
        }
    }
}

fn names_class(verb: Word<'_>) -> bool {
    verb.children().any(is_class)
}
