//! Universal Dependencies tags and relations.

use std::fmt;

macro_rules! labels {
    ($(#[$doc:meta])* $name:ident { $($variant:ident $text:literal $meaning:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum $name {
            $(#[doc = concat!("`", $text, "`: ", $meaning, ".")] $variant,)*
        }

        impl $name {
            /// Every label, in the order of its discriminant.
            pub const ALL: &[$name] = &[$($name::$variant),*];

            /// The label as CoNLL-U spells it.
            pub fn name(self) -> &'static str {
                match self { $($name::$variant => $text,)* }
            }

            fn exactly(name: &str) -> Option<Self> {
                match name { $($text => Some($name::$variant),)* _ => None }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

labels! {
    /// A universal part of speech.
    Tag {
        Adj "ADJ" "adjective",
        Adp "ADP" "preposition",
        Adv "ADV" "adverb",
        Aux "AUX" "auxiliary or copula",
        Cconj "CCONJ" "coordinating conjunction",
        Det "DET" "determiner",
        Intj "INTJ" "interjection",
        Noun "NOUN" "noun",
        Num "NUM" "numeral",
        Part "PART" "particle",
        Pron "PRON" "pronoun",
        Propn "PROPN" "proper noun",
        Punct "PUNCT" "punctuation",
        Sconj "SCONJ" "subordinating conjunction",
        Sym "SYM" "symbol",
        Verb "VERB" "verb",
        X "X" "anything else",
    }
}

labels! {
    /// How a word depends on its head: the 37 universal relations and six English subtypes.
    Relation {
        Acl "acl" "clause that modifies a noun",
        AclRelcl "acl:relcl" "relative clause",
        Advcl "advcl" "adverbial clause",
        Advmod "advmod" "adverb, \"not\" included",
        Amod "amod" "adjective",
        Appos "appos" "apposition",
        Aux "aux" "auxiliary",
        AuxPass "aux:pass" "passive auxiliary",
        Case "case" "preposition or possessive ending",
        Cc "cc" "coordinating conjunction",
        Ccomp "ccomp" "clausal complement with its own subject",
        Clf "clf" "classifier",
        Compound "compound" "part of a compound",
        CompoundPrt "compound:prt" "particle of a phrasal verb",
        Conj "conj" "later conjunct",
        Cop "cop" "copula",
        Csubj "csubj" "clausal subject",
        Dep "dep" "unspecified",
        Det "det" "determiner",
        Discourse "discourse" "discourse element",
        Dislocated "dislocated" "dislocated element",
        Expl "expl" "expletive",
        Fixed "fixed" "part of a fixed expression",
        Flat "flat" "part of a name",
        Goeswith "goeswith" "part of a wrongly split word",
        Iobj "iobj" "indirect object",
        List "list" "list item",
        Mark "mark" "subordinating word",
        Nmod "nmod" "nominal that modifies a noun",
        NmodPoss "nmod:poss" "possessor",
        Nsubj "nsubj" "subject",
        NsubjPass "nsubj:pass" "passive subject",
        Nummod "nummod" "number",
        Obj "obj" "object",
        Obl "obl" "oblique nominal",
        OblAgent "obl:agent" "agent of a passive",
        Orphan "orphan" "orphan of an ellipsis",
        Parataxis "parataxis" "clause set beside another",
        Punct "punct" "punctuation",
        Reparandum "reparandum" "overridden disfluency",
        Root "root" "head of the sentence",
        Vocative "vocative" "person addressed",
        Xcomp "xcomp" "complement without its own subject",
    }
}

impl Tag {
    /// The tag that CoNLL-U spells `name`.
    pub fn from_name(name: &str) -> Option<Tag> {
        Tag::exactly(name)
    }
}

impl Relation {
    /// The relation that CoNLL-U spells `name`. Other subtypes give their universal relation.
    pub fn from_name(name: &str) -> Option<Relation> {
        Relation::exactly(name).or_else(|| Relation::exactly(name.split_once(':')?.0))
    }

    /// The relation without its subtype.
    pub fn universal(self) -> Relation {
        self.name().split_once(':').and_then(|(base, _)| Relation::exactly(base)).unwrap_or(self)
    }
}
