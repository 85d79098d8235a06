//! The numbers that the ranker reads. Training and ranking both use this.

use headnote_syntax::{Relation, Tag, TokenKind, Word};
use once_cell::sync::Lazy;
use regex::RegexSet;

use super::features::clause::{has_child, is_any, is_denied, stand_in};
use super::labels::labels;
use super::passage::is_scare_quoted;
use super::survey::within;
use super::words::{content_lemmas, lower_word, rarity};
use super::{
    Assignment, Attribution, FeatureAssignment, Features, Importance, Passage, Placement, Role,
    Similarity,
};

labels! {
    /// A group of the ranker's inputs.
    Aspect {
        Wording "wording" "the words around the term",
        Novelty "novelty" "how much it adds to the provision",
        Topic "topic" "how near its context is to the provision's subject",
        Source "source" "the statutes cited around it",
        Focus "focus" "how much the opinion dwells on the term",
        Syntax "syntax" "the term's place in the grammar",
        Form "form" "its length, quotations and citations",
        Role "role" "its rhetorical role",
        Speaker "speaker" "who is speaking",
    }
}

const DEFINING: &[&str] =
    &["mean", "define", "definition", "meaning", "refer", "term", "phrase", "word"];
const CLASSING: &[&str] =
    &["constitute", "qualify", "consider", "include", "exclude", "cover", "encompass", "within"];
const ILLUSTRATING: &[&str] =
    &["such", "example", "e.g.", "like", "other", "instance", "type", "kind"];
const INFERRING: &[&str] =
    &["because", "thus", "therefore", "hence", "accordingly", "consequently", "since", "so"];
const DECIDING: &[&str] =
    &["hold", "conclude", "find", "clear", "clearly", "plainly", "agree", "determine"];
const ASKING: &[&str] = &["whether", "question", "issue", "if", "?"];

/// Declares the signals in one place, so that their order and their aspects cannot drift apart.
macro_rules! signals {
    ($($aspect:ident $group:ident,)*) => {
        /// The aspect of each signal.
        pub(super) static ASPECTS: Lazy<Vec<Aspect>> =
            Lazy::new(|| [$(vec![Aspect::$aspect; width($group)]),*].concat());

        pub(super) fn signals(passage: &Passage, features: &Features) -> Vec<f32> {
            [$(&$group(passage, features)[..]),*].concat()
        }
    };
}

signals! {
    Wording cues,
    Wording frames,
    Novelty novelty,
    Topic topic,
    Source source,
    Focus focus,
    Syntax syntax,
    Syntax company,
    Form form,
    Role role,
    Speaker speaker,
}

fn width<const N: usize>(_: fn(&Passage, &Features) -> [f32; N]) -> usize {
    N
}

fn flag(is_so: bool) -> f32 {
    f32::from(u8::from(is_so))
}

fn log(count: usize) -> f32 {
    (count as f32).ln_1p()
}

fn share(part: usize, whole: usize) -> f32 {
    part as f32 / whole.max(1) as f32
}

fn cues(passage: &Passage, _: &Features) -> [f32; 8] {
    let lemmas: Vec<_> = passage.tree().words().map(|word| word.lemma()).collect();
    let count =
        |cues: &[&str]| log(lemmas.iter().filter(|lemma| cues.contains(&lemma.as_ref())).count());
    [DEFINING, CLASSING, ILLUSTRATING, INFERRING, DECIDING, ASKING, &["not", "no"], &["be"]]
        .map(count)
}

/// Set phrases that lead into or out of a term that is being explained.
fn frames(passage: &Passage, _: &Features) -> [f32; 8] {
    const BEFORE: [&str; 4] = [
        r"(terms?|phrase|words?|definitions? of|meaning of|defin(es?|ed|ing)|interpret(s|ed)?|constru(es?|ed))",
        r"(is|are|was|were|be|been|constitut(es?|ed)|qualif(y|ies|ied) as|considered|deemed|amounts? to)( not)?",
        r"(other|(types?|kinds?|forms?|lists?|examples?) of)",
        r"(not|no|without|neither|nor)",
    ];
    const AFTER: [&str; 4] = [
        r"(means?|(is|are|was|has been) (\w+ )?defined|refers? to|as that term|as used|within the meaning|shall mean)",
        r"(is|are|was|were)( not)? (an?|the|one|any|those)",
        r"(includ(es?|ed|ing)|such as|like|i\.? ?e|e\.? ?g|consist(s|ed|ing)?|namely|that is|which (is|are))",
        r"(because|if|when|only|unless|since|must|requires?|need)",
    ];
    static FRAMES: Lazy<[RegexSet; 2]> = Lazy::new(|| {
        let before = BEFORE.map(|frame| format!(r"(?-u)\b{frame} ((an?|the|any) )?$"));
        let after = AFTER.map(|frame| format!(r"(?-u)^{frame}\b"));
        [before, after].map(|side| RegexSet::new(side).expect("valid patterns"))
    });
    const REACH: usize = 6;
    let mut found = [0.0; 8];
    for (mention, head) in passage.local_mentions().zip(passage.phrase_heads()) {
        let words =
            |span| passage.tree().words_in(span).filter_map(|word| lower_word(word.token()));
        let (start, end) = (mention.start, mention.end.max(head.span().end));
        let before: Vec<_> = words(start.saturating_sub(REACH * 10)..start).collect();
        let after: Vec<_> = words(end..usize::MAX).take(REACH).collect();
        FRAMES[0].matches(&(before.join(" ") + " ")).iter().for_each(|frame| found[frame] = 1.0);
        FRAMES[1]
            .matches(&after.join(" "))
            .iter()
            .for_each(|frame| found[BEFORE.len() + frame] = 1.0);
    }
    found
}

/// What the term is listed with, and how plainly its clause is asserted.
fn company(passage: &Passage, _: &Features) -> [f32; 7] {
    let any = |test: &dyn Fn(Word<'_>) -> bool| flag(passage.phrase_heads().any(test));
    let all = |test: &dyn Fn(Word<'_>) -> bool| flag(passage.phrase_heads().all(test));
    let list_length = |term: Word<'_>| {
        let first = term.head().filter(|_| term.relation() == Relation::Conj).unwrap_or(term);
        first.children().filter(|child| child.relation() == Relation::Conj).count()
    };
    let is_supposed =
        |clause: Word<'_>| has_child(clause, Relation::Mark, &["whether", "if", "unless"]);
    let is_quoted = |(mention, head): (std::ops::Range<usize>, Word<'_>)| {
        is_scare_quoted(passage.text(), &(mention.start..mention.end.max(head.span().end)))
    };
    [
        log(passage.heads().map(list_length).min().unwrap_or(0)),
        all(&|term| [term].into_iter().chain(term.ancestors()).take(3).any(is_supposed)),
        all(&|term| stand_in(term).child(Relation::Case).is_some()),
        any(&|term| has_child(term, Relation::Det, &["a", "an"])),
        any(&|term| {
            has_child(term, Relation::Det, &["the", "this", "that"])
                || term.child(Relation::NmodPoss).is_some()
        }),
        any(&|term| stand_in(term) != term && term.relation() != Relation::Conj),
        flag(passage.local_mentions().zip(passage.phrase_heads()).any(is_quoted)),
    ]
}

fn novelty(passage: &Passage, _: &Features) -> [f32; 11] {
    let query = passage.query;
    let prose = passage.tree().words().filter(|word| word.token().kind() == TokenKind::Word);
    let mut lemmas: Vec<(String, bool)> = prose
        .flat_map(|word| {
            content_lemmas(word.text()).map(move |lemma| (lemma, word.tag() == Tag::Propn))
        })
        .collect();
    lemmas.sort_unstable();
    lemmas.dedup_by(|a, b| a.0 == b.0);
    let new: Vec<_> = lemmas.iter().filter(|(lemma, _)| !query.bag.contains(lemma)).collect();
    // Words that most opinions use only frame a quotation, and names say nothing of meaning.
    let telling =
        new.iter().filter(|(_, is_name)| !is_name).map(|(lemma, _)| (rarity(lemma) - 1.5).max(0.0));
    let echo = passage.survey.echo(passage.index..passage.index + 1);
    let copied_around = |mention: std::ops::Range<usize>| {
        let (text, reach) = (passage.text(), 30);
        let span = text.floor_char_boundary(mention.start.saturating_sub(reach))
            ..text.ceil_char_boundary(mention.end + reach);
        let near = query.wording.echo(&text[span]);
        share(near.copied as usize, near.words as usize)
    };
    [
        log(new.len()),
        share(new.len(), lemmas.len()),
        telling.fold(0.0f32, |sum, weight| sum + weight).ln_1p(),
        share(echo.copied as usize, echo.words as usize),
        share(echo.copied as usize, query.wording.len()).min(1.0),
        log(echo.longest_run as usize),
        query.wording.coverage(echo),
        Similarity::cosine(passage) as f32,
        passage.local_mentions().map(copied_around).fold(1.0, f32::min),
        passage.local_mentions().map(copied_around).fold(0.0, f32::max),
        flag(query.defines_term),
    ]
}

fn topic(passage: &Passage, _: &Features) -> [f32; 7] {
    let wording = &passage.query.wording;
    let (near, whole) = (passage.survey.echo(passage.window(10)), passage.survey.whole_echo());
    [
        wording.coverage(passage.survey.echo(passage.paragraph())),
        wording.coverage(near),
        wording.coverage(whole),
        share(near.topic_words as usize, near.words as usize),
        share(whole.topic_words as usize, whole.words as usize),
        log(near.longest_run as usize),
        log(whole.longest_run as usize),
    ]
}

/// All zero when the query has no citation.
fn source(passage: &Passage, features: &Features) -> [f32; 7] {
    let sources = passage.survey.sources();
    [
        features.source.map_or(0.0, |source| 4.0 - f32::from(source as u8)),
        log(sources.provision.len()),
        log(sources.section.len()),
        log(sources.neighbours.len()),
        log(within(&sources.neighbours, passage.window(10)).len()),
        flag(!within(&sources.section, passage.window(1)).is_empty()),
        share(sources.same_title, sources.all),
    ]
}

fn focus(passage: &Passage, _: &Features) -> [f32; 8] {
    let (survey, sentences) = (&passage.survey, passage.opinion.sentences().len());
    [
        log(passage.mentions().len()),
        log(survey.mentions_in(passage.paragraph()).len()),
        log(survey.mentions_in(passage.window(5)).len()),
        log(survey.mentions.len()),
        log(survey.quoted_mentions),
        log(survey.mentions_in(0..passage.index).len()),
        share(passage.index, sentences),
        log(sentences),
    ]
}

fn syntax(passage: &Passage, features: &Features) -> [f32; 17] {
    let any = |test: &dyn Fn(Word<'_>) -> bool| flag(passage.phrase_heads().any(test));
    let stands_as =
        |relations: &'static [Relation]| any(&|term| relations.contains(&term.relation()));
    let is_past = |word: Word<'_>| {
        word.text().ends_with("ed") || ["was", "were", "had", "did"].contains(&word.text())
    };
    let root_is_past = passage.tree().root().is_some_and(|root| {
        let auxiliary = root.children().find(|child| child.tag() == Tag::Aux);
        is_past(auxiliary.unwrap_or(root))
    });
    let assignment = Assignment::among(passage.phrase_heads());
    let own_words = passage
        .local_mentions()
        .next()
        .map_or(0, |mention| passage.tree().words_in(mention).count());
    [
        Importance::ratio(passage) as f32,
        log(passage.phrase_heads().map(|term| stand_in(term).depth()).min().unwrap_or(0)),
        log(passage
            .heads()
            .map(|term| term.subtree().len().saturating_sub(own_words))
            .max()
            .unwrap_or(0)),
        stands_as(&[Relation::Nsubj, Relation::NsubjPass]),
        stands_as(&[Relation::Obj]),
        flag(passage.heads().ne(passage.phrase_heads())),
        stands_as(&[Relation::Conj]),
        any(&|term| term.child(Relation::Cop).is_some()),
        any(&|term| is_denied(term) || term.head().is_some_and(is_denied)),
        any(&|term| term.ancestors().take(2).any(|head| is_any(head, DEFINING))),
        any(&|term| term.ancestors().take(2).any(|head| is_any(head, CLASSING))),
        flag(assignment != Assignment::None),
        flag(assignment == Assignment::Same),
        flag(assignment == Assignment::OtherIsCase),
        flag(features.feature_assignment != FeatureAssignment::None),
        flag(root_is_past),
        flag(passage.tree().root().is_some_and(|root| {
            root.children().any(|c| c.relation().universal() == Relation::Nsubj)
        })),
    ]
}

fn form(passage: &Passage, features: &Features) -> [f32; 12] {
    let (text, tree, span) = (passage.text(), passage.tree(), passage.span());
    let tagged =
        |tag: Tag| share(tree.words().filter(|word| word.tag() == tag).count(), tree.len());
    let cited: usize =
        passage.opinion.cited_in_sentence(passage.index).iter().map(|span| span.len()).sum();
    let quoted = passage.opinion.quotations_around(passage.mentions()[0].clone()).last();
    let is_capitalised = |mention: std::ops::Range<usize>| {
        let mut words = text[mention.clone()].split_whitespace();
        mention.start > 1
            && words.next_back().is_some_and(|word| word.starts_with(char::is_uppercase))
    };
    [
        log(tree.len()),
        share(cited, text.len()),
        tagged(Tag::Propn),
        tagged(Tag::Num),
        tagged(Tag::Verb),
        flag(passage.local_mentions().any(|mention| is_scare_quoted(text, &mention))),
        quoted.map_or(0.0, |quotation| share(quotation.span().len(), span.len()).min(1.0)),
        flag(passage.local_mentions().all(is_capitalised)),
        passage.local_mentions().next().map_or(0.0, |mention| share(mention.start, text.len())),
        flag(features.structural_placement == Placement::Heading),
        flag(features.structural_placement == Placement::Footnote),
        flag(text.ends_with(':')),
    ]
}

fn role(passage: &Passage, _: &Features) -> [f32; Role::ALL.len()] {
    let margins = Role::margins(passage.text());
    std::array::from_fn(|at| margins[at] as f32)
}

fn speaker(_: &Passage, features: &Features) -> [f32; 2] {
    [Attribution::Legislator, Attribution::Party].map(|who| flag(features.attribution == who))
}
