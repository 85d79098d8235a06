//! A document's words, with all that features are made from.

use headnote_syntax::{EmbeddedParser, Node, Parser, Relation, Tag, Tree};
use headnote_text::{Token, TokenKind, lemma};
use rayon::prelude::*;

use super::parties::{Role, mark_parties};
use crate::Opinion;

#[derive(Clone, Debug)]
pub(super) struct Word {
    pub text: Box<str>,
    pub lemma: Box<str>,
    pub kind: TokenKind,
    pub head: Option<usize>,
    pub relation: Relation,
    /// Set on each word of a party's name.
    pub role: Option<Role>,
}

pub(super) type Sentence = Vec<Word>;

/// Hangs every token on the first, for features that need no parse.
struct Flat;

impl Parser for Flat {
    fn parse_tokens<'a>(&self, tokens: &[Token<'a>]) -> Tree<'a> {
        let node = |(at, &token): (usize, &Token<'a>)| {
            let (head, relation) =
                if at == 0 { (None, Relation::Root) } else { (Some(0), Relation::Dep) };
            Node { token, tag: Tag::X, head, relation, lemma: None }
        };
        Tree::new(tokens.iter().enumerate().map(node).collect()).unwrap_or_default()
    }
}

pub(super) fn read(opinion: &Opinion, parsed: bool) -> Vec<Sentence> {
    let parser: &dyn Parser = if parsed { &EmbeddedParser::new() } else { &Flat };
    let word = |word: headnote_syntax::Word| {
        let (text, kind) = (word.token().clean(), word.token().kind());
        let lemma = match (kind, &*text) {
            (TokenKind::Unit, _) => "<citation>".into(),
            (TokenKind::Number, _) => "<number>".into(),
            (_, "n't" | "N'T") => "not".into(),
            _ => lemma(&text).into(),
        };
        let head = word.head().map(|head| head.index());
        Word { text: text.into(), lemma, kind, head, relation: word.relation(), role: None }
    };
    let sentence = |index| opinion.parse(index, parser).words().map(word).collect();
    let mut sentences: Vec<Sentence> =
        (0..opinion.sentences().len()).into_par_iter().map(sentence).collect();
    mark_parties(&mut sentences, opinion.document().case.name.as_deref());
    sentences
}
