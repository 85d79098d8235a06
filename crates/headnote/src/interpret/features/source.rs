use headnote_cite::Provision;

use crate::interpret::Passage;
use crate::interpret::labels::labels;
use crate::interpret::survey::within;

/// How many sentences on each side count as near.
const REACH: usize = 10;

labels! {
    /// How the law that a sentence discusses stands to the query's provision.
    Source {
        SameProvision "same_provision" "the provision is cited within ten sentences",
        SameSection "same_section" "the provision's section is cited within ten sentences",
        DifferentSection "different_section" "the opinion cites the same code, but not this section nearby",
        DifferentJurisdiction "different_jurisdiction" "the opinion never cites the provision's code",
    }
}

impl Source {
    /// The source of `passage`; `None` if its query has no citation.
    pub fn of(passage: &Passage) -> Option<Source> {
        passage.query.citation()?;
        let sources = passage.survey.sources();
        let is_near = |sentences: &[usize]| !within(sentences, passage.window(REACH)).is_empty();
        Some(match () {
            () if is_near(&sources.provision) => Source::SameProvision,
            () if is_near(&sources.section) => Source::SameSection,
            () if sources.same_code > 0 => Source::DifferentSection,
            () => Source::DifferentJurisdiction,
        })
    }

    /// How `cited` stands to `provision`.
    ///
    /// An enclosing or enclosed subsection is the same provision. The bare section is the same
    /// section, unless the provision is that whole section.
    ///
    /// ```
    /// use headnote::interpret::Source;
    ///
    /// let provision = "18 U.S.C. § 1839(3)(B)".parse()?;
    /// assert_eq!(Source::between(&provision, &"18 USC 1839(3)".parse()?), Source::SameProvision);
    /// assert_eq!(Source::between(&provision, &"18 USC 1839".parse()?), Source::SameSection);
    /// # Ok::<(), headnote::cite::ParseProvisionError>(())
    /// ```
    pub fn between(provision: &Provision, cited: &Provision) -> Source {
        let is_subsection = cited.path().next().is_some();
        match () {
            () if provision.contains(cited) || is_subsection && cited.contains(provision) => {
                Source::SameProvision
            }
            () if provision.same_section(cited) || cited.contains(provision) => Source::SameSection,
            () if provision.same_code(cited) => Source::DifferentSection,
            () => Source::DifferentJurisdiction,
        }
    }
}
