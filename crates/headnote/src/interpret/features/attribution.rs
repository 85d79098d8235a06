use headnote_cite::{Citation, Kind};
use headnote_syntax::{Relation, Tag, TokenKind, Word};

use super::clause::{FURTHEST, has_child, is_any, subject};
use crate::interpret::Passage;
use crate::interpret::labels::labels;

/// Words that only an interested speaker is reported with, whatever its name.
const ADVOCATES: &[&str] = &[
    "argue",
    "contend",
    "assert",
    "allege",
    "claim",
    "maintain",
    "insist",
    "urge",
    "concede",
    "counter",
    "aver",
    "posit",
    "argument",
    "contention",
    "assertion",
    "allegation",
];
const REPORTS: &[&str] = &[
    "say",
    "state",
    "note",
    "explain",
    "suggest",
    "respond",
    "reply",
    "submit",
    "admit",
    "acknowledge",
    "believe",
    "describe",
    "dispute",
    "deny",
    "agree",
    "point",
    "emphasize",
    "stress",
    "conclude",
    "declare",
    "characterize",
    "add",
    "tell",
    "call",
    "ask",
    "propose",
    "write",
    "report",
    "view",
    "position",
    "theory",
    "opinion",
    "testimony",
    "testify",
    "opine",
    "provide",
    "define",
    "read",
    "recall",
    "interpret",
    "construe",
];
const PARTIES: &[&str] = &[
    "plaintiff",
    "defendant",
    "appellant",
    "appellee",
    "petitioner",
    "respondent",
    "claimant",
    "movant",
    "government",
    "prosecution",
    "prosecutor",
    "party",
    "counsel",
    "debtor",
    "taxpayer",
    "complaint",
    "intervenor",
    "relator",
];
const WITNESSES: &[&str] = &["witness", "eyewitness", "affiant", "declarant", "deponent"];
const EXPERTS: &[&str] =
    &["expert", "dr.", "professor", "prof.", "scientist", "economist", "appraiser"];
const LAWS: &[&str] = &[
    "statute",
    "act",
    "section",
    "subsection",
    "provision",
    "regulation",
    "code",
    "congress",
    "legislature",
    "§",
    "ordinance",
];
const COURTS: &[&str] = &[
    "court",
    "we",
    "I",
    "judge",
    "justice",
    "dissent",
    "majority",
    "circuit",
    "panel",
    "concurrence",
];

labels! {
    /// Who speaks the part of a sentence that holds the term.
    Attribution {
        Legislator "legislator" "the words are the legislature's",
        Party "party" "a party is speaking",
        Witness "witness" "a witness is speaking",
        Expert "expert" "an expert is speaking",
        Judge "judge" "the court is speaking",
    }
}

impl Attribution {
    /// Looks for a quoted statute, then for a reporting verb above the term and its subject.
    pub fn of(passage: &Passage) -> Attribution {
        let reported = passage.heads().filter_map(|term| reported_speaker(passage, term));
        let quoted = quotes_law(passage).then_some(Attribution::Legislator);
        reported.chain(quoted).min().unwrap_or(Attribution::Judge)
    }
}

/// Whether the term is in words, more than itself, that are given as a provision's text.
fn quotes_law(passage: &Passage) -> bool {
    /// The most bytes between a quotation and a citation that stands beside it.
    const BESIDE: usize = 8;
    const LONGEST_LEAD: usize = 10_000;
    let (opinion, text) = (passage.opinion, passage.opinion.text());
    let is_law = |citation: &&Citation<'_>| {
        let kind = citation.provision().map(|provision| provision.kind());
        matches!(kind, Some(Kind::Statute | Kind::Regulation | Kind::Section))
    };
    // Whether the sentence that leads up to `start` presents what follows as the law.
    let is_introduced = |start: usize| {
        let sentence = &opinion.sentences()[opinion.sentence_at(start.saturating_sub(1))];
        let furthest = text.floor_char_boundary(start.saturating_sub(LONGEST_LEAD));
        let lead = sentence.start.clamp(furthest, start)..start;
        let has_cue = ["provide", "state", "define", "read", ":"]
            .iter()
            .any(|cue| text[lead.clone()].contains(cue));
        let law = opinion.citations_in(lead).last().filter(is_law);
        law.is_some_and(|law| has_cue || start < law.span().end + BESIDE / 2)
    };
    let mention = passage.mentions()[0].clone();
    let quoted =
        opinion.quotations_around(mention.clone()).last().map(|quotation| quotation.span());
    let is_quoted =
        quoted.filter(|quoted| quoted.len() > mention.len() + 2 * BESIDE).is_some_and(|quoted| {
            opinion.citations_in(quoted.end..quoted.end + BESIDE).first().filter(is_law).is_some()
                || is_introduced(quoted.start)
        });
    // A block quotation has no marks, only a colon before it.
    let paragraph_start = opinion.sentences()[opinion.paragraph_of(passage.index).start].start;
    let (earlier, own) = (text[..paragraph_start].trim_end(), passage.span().start);
    let colon = text[own..mention.start].rfind(':').map(|at| own + at + 1);
    is_quoted
        || colon.or(earlier.ends_with(':').then_some(earlier.len())).is_some_and(is_introduced)
}

/// The nearest speaker, other than a court, whose report the term lies in.
fn reported_speaker(passage: &Passage, term: Word<'_>) -> Option<Attribution> {
    let mut below = None;
    for word in [term].into_iter().chain(term.ancestors()).take(FURTHEST) {
        // "According to X, ..." and "..., X argues, ..." hang from the clause that they report.
        let aside = word.children().filter(|&child| Some(child) != below).find_map(|child| {
            if has_child(child, Relation::Case, &["accord", "according"]) {
                return speaker(passage, child, true);
            }
            let is_bare =
                child.relation() == Relation::Parataxis && child.child(Relation::Ccomp).is_none();
            reporter(passage, child).filter(|_| is_bare)
        });
        let is_content = below.is_some_and(|below: Word<'_>| match below.relation() {
            Relation::Ccomp
            | Relation::Xcomp
            | Relation::Obj
            | Relation::Acl
            | Relation::AclRelcl => true,
            Relation::Obl => has_child(below, Relation::Case, &["as", "about"]),
            // A later "that" clause is part of the same report.
            Relation::Conj | Relation::Advcl => has_child(below, Relation::Mark, &["that"]),
            _ => false,
        });
        if let Some(found) = aside.or_else(|| reporter(passage, word).filter(|_| is_content)) {
            return Some(found);
        }
        below = Some(word);
    }
    None
}

/// Who reports with `word`, if it is a verb such as "argues" or a noun such as "argument".
fn reporter(passage: &Passage, word: Word<'_>) -> Option<Attribution> {
    let advocates = is_any(word, ADVOCATES);
    if !advocates && !is_any(word, REPORTS) {
        return None;
    }
    let who =
        if word.tag() == Tag::Noun { word.child(Relation::NmodPoss)? } else { subject(word)? };
    let unnamed = match &*word.lemma() {
        _ if is_named(who, COURTS) => return None,
        "testify" | "testimony" => Some(Attribution::Witness),
        "opine" => Some(Attribution::Expert),
        _ => None,
    };
    speaker(passage, who, advocates).or(unnamed)
}

fn speaker(passage: &Passage, who: Word<'_>, is_interested: bool) -> Option<Attribution> {
    let start = passage.span().start;
    let cited = passage.opinion.citations_in(start + who.span().start..start + who.span().end);
    let is_in_caption = || {
        let caption = passage.opinion.document().case.name.as_deref().unwrap_or_default();
        who.tag() == Tag::Propn
            && caption.split([' ', ',']).any(|name| name.eq_ignore_ascii_case(who.text()))
    };
    match () {
        () if who.token().kind() == TokenKind::Unit => {
            cited.first()?.provision().and(Some(Attribution::Legislator))
        }
        () if is_named(who, EXPERTS) => Some(Attribution::Expert),
        () if is_named(who, WITNESSES) => Some(Attribution::Witness),
        () if is_named(who, PARTIES) => Some(Attribution::Party),
        () if is_named(who, COURTS) => None,
        () if is_named(who, LAWS) => Some(Attribution::Legislator),
        () => (is_interested || is_in_caption()).then_some(Attribution::Party),
    }
}

/// Whether `who`, or a title or description attached to it, is one of `nouns`.
fn is_named(who: Word<'_>, nouns: &[&str]) -> bool {
    let describes = |word: &Word<'_>| match word.relation() {
        Relation::Compound | Relation::Flat | Relation::Appos | Relation::Amod => true,
        Relation::Nmod => word.index() < who.index(),
        _ => false,
    };
    // A capitalised plural is tagged as a name, and a name keeps its "s".
    let is_listed = |word: Word<'_>| {
        let lemma = word.lemma();
        let singular =
            lemma.strip_suffix(['s', 'S']).filter(|_| word.tag() == Tag::Propn).unwrap_or(&lemma);
        is_any(word, nouns) || nouns.iter().any(|noun| noun.eq_ignore_ascii_case(singular))
    };
    is_listed(who) || who.children().filter(describes).any(is_listed)
}
