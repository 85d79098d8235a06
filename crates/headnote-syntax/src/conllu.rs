//! Reads and writes CoNLL-U, the Universal Dependencies file format.
//!
//! ```
//! use headnote_syntax::conllu;
//!
//! let file = "1\tWe\twe\tPRON\t_\t_\t2\tnsubj\t_\t_\n2\taffirm\taffirm\tVERB\t_\t_\t0\troot\t_\t_\n\n";
//! let sentence = conllu::read(file).next().unwrap()?;
//! let tree = sentence.tree()?;
//! assert_eq!(tree.root().unwrap().text(), "affirm");
//! assert_eq!(conllu::write(&tree).to_string(), file);
//! # Ok::<(), conllu::Error>(())
//! ```

use std::fmt;

use headnote_text::{Token, TokenKind};

use crate::tree::one_line;
use crate::{Node, Relation, Tag, Tree, TreeError};

/// A fault in a CoNLL-U file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct Error {
    line: usize,
    fault: Fault,
}

impl Error {
    /// The line of the fault, from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error("expected 10 columns separated by tabs, found {0}")]
    Columns(usize),
    #[error("expected word number {0}, found {1:?}")]
    Id(usize, String),
    #[error("{1:?} is not a valid {0}")]
    Value(&'static str, String),
    #[error(transparent)]
    Tree(TreeError),
}

/// One sentence of a file. Multiword tokens and empty nodes are left out.
#[derive(Clone, Debug, Default)]
pub struct Sentence<'a> {
    comments: Vec<&'a str>,
    rows: Vec<(usize, [&'a str; 10])>,
}

impl<'a> Sentence<'a> {
    /// Its comment lines, each with its `#`.
    pub fn comments(&self) -> &[&'a str] {
        &self.comments
    }

    /// The ten columns of each word.
    pub fn rows(&self) -> impl Iterator<Item = &[&'a str; 10]> {
        self.rows.iter().map(|(_, columns)| columns)
    }

    /// Its words, placed as if joined by spaces wherever `SpaceAfter=No` does not forbid one.
    pub fn tokens(&self) -> Vec<Token<'a>> {
        let mut start = 0;
        let token = |&[_, form, .., misc]: &[&'a str; 10]| {
            let kind = match form.chars().find(|c| c.is_alphanumeric()) {
                Some(first) if first.is_numeric() => TokenKind::Number,
                Some(_) => TokenKind::Word,
                None => TokenKind::Punctuation,
            };
            let token = Token::new(form, start, kind);
            start += form.len() + usize::from(!misc.split('|').any(|m| m == "SpaceAfter=No"));
            token
        };
        self.rows().map(token).collect()
    }

    /// The tree that the file gives it.
    pub fn tree(&self) -> Result<Tree<'a>, Error> {
        let node = |(&(line, columns), token): (&(usize, [&'a str; 10]), Token<'a>)| {
            let [_, _, lemma, tag, _, _, head, relation, ..] = columns;
            let invalid = |what, text: &str| Error { line, fault: Fault::Value(what, text.into()) };
            Ok(Node {
                token,
                tag: Tag::from_name(tag).ok_or_else(|| invalid("UPOS tag", tag))?,
                head: head.parse::<usize>().map_err(|_| invalid("head", head))?.checked_sub(1),
                relation: Relation::from_name(relation)
                    .ok_or_else(|| invalid("relation", relation))?,
                lemma: (lemma != "_").then_some(lemma),
            })
        };
        let nodes = self.rows.iter().zip(self.tokens()).map(node).collect::<Result<_, _>>()?;
        let line = self.rows.first().map_or(1, |(line, _)| *line);
        Tree::new(nodes).map_err(|fault| Error { line, fault: Fault::Tree(fault) })
    }

    fn add(&mut self, line: usize, text: &'a str) -> Result<(), Fault> {
        if text.starts_with('#') {
            self.comments.push(text);
            return Ok(());
        }
        let columns: Vec<_> = text.split('\t').collect();
        let columns = <[_; 10]>::try_from(columns).map_err(|found| Fault::Columns(found.len()))?;
        let expected = self.rows.len() + 1;
        if columns[0].parse() == Ok(expected) {
            self.rows.push((line, columns));
        } else if !columns[0].contains(['-', '.']) {
            return Err(Fault::Id(expected, columns[0].into()));
        }
        Ok(())
    }
}

/// The sentences of a file. A faulty one gives an error, and reading goes on with the next.
pub fn read(file: &str) -> impl Iterator<Item = Result<Sentence<'_>, Error>> {
    let mut lines = (1..).zip(file.trim_start_matches('\u{feff}').lines());
    std::iter::from_fn(move || {
        let (mut sentence, mut error) = (Sentence::default(), None);
        for (line, text) in lines.by_ref() {
            if !text.trim().is_empty() {
                error = error
                    .or_else(|| sentence.add(line, text).err().map(|fault| Error { line, fault }));
            } else if error.is_some() || !sentence.rows.is_empty() {
                break;
            }
        }
        error.map(Err).or((!sentence.rows.is_empty()).then_some(Ok(sentence)))
    })
}

/// `tree` as the lines of one sentence, with the blank line that ends it.
pub fn write<'t>(tree: &'t Tree<'_>) -> impl fmt::Display + 't {
    fmt::from_fn(move |f| {
        for word in tree.words() {
            let (id, head) = (word.index() + 1, word.head().map_or(0, |head| head.index() + 1));
            let is_joined = tree.get(id).is_some_and(|next| next.span().start == word.span().end);
            let misc = if is_joined { "SpaceAfter=No" } else { "_" };
            let (form, lemma) = (one_line(word.text()), word.lemma());
            let (lemma, tag, relation) = (one_line(&lemma), word.tag(), word.relation());
            writeln!(f, "{id}\t{form}\t{lemma}\t{tag}\t_\t_\t{head}\t{relation}\t_\t{misc}")?;
        }
        writeln!(f)
    })
}
