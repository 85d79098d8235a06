//! `headnote factors compare`

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use headnote::Opinion;
use headnote::factors::{Analogy, CaseBase, Domain, Factor, Finding, Precedent, Side};
use serde_json::{Value, json};

use super::knowledge::{CAVEAT, Knowledge};
use crate::input::{Input, read_text};
use crate::output::{Format, Status, WrongArgument, json_line, one_line, warn};

#[derive(clap::Args)]
#[command(mut_arg("paths", |paths| paths.required(false).required_unless_present("factors")))]
pub struct Arguments {
    /// The problem as factors, such as F1,F6,unique-product, in place of a text
    #[arg(long, value_name = "LIST", value_delimiter = ',', conflicts_with_all = ["paths", "model"])]
    factors: Option<Vec<String>>,
    /// Decided cases, as JSON Lines with id, winner, factors and, optionally, citation [default:
    /// eleven trade-secret cases]
    #[arg(long, value_name = "FILE")]
    cases: Option<PathBuf>,
    #[command(flatten)]
    knowledge: Knowledge,
    #[command(flatten)]
    input: Option<Input>,
    /// The most precedents to list for each side, and counterexamples for each precedent
    #[arg(long, value_name = "N", default_value = "3")]
    top: NonZeroUsize,
    /// How to print the comparison
    #[arg(long, default_value = "text")]
    format: Format,
}

fn read_cases<'d>(path: &Path, domain: &'d Domain) -> Result<CaseBase<'d>> {
    let (text, name) = (read_text(path)?, || path.display().to_string());
    let cases = serde_json::Deserializer::from_str(&text).into_iter::<Precedent>();
    let cases: Vec<_> = cases.collect::<Result<_, _>>().with_context(name)?;
    if cases.is_empty() {
        bail!("{}: there is no case to compare with", name());
    }
    CaseBase::new(domain, cases).with_context(name)
}

pub fn run(
    Arguments { factors, cases, knowledge, input, top, format }: Arguments,
) -> Result<Status> {
    let own_domain = knowledge.own_domain()?;
    let domain = own_domain.as_ref().unwrap_or(Domain::trade_secrets());
    let base = match cases {
        Some(path) => read_cases(&path, domain)?,
        None => CaseBase::new(domain, CaseBase::trade_secrets().precedents().cloned())
            .map_err(|_| WrongArgument::new("this domain needs its own cases: give --cases"))?,
    };
    let printer = Printer { domain, base, top: top.get(), format };
    let Some(input) = input else {
        let (listed, mut out) = (factors.unwrap_or_default(), Vec::new());
        let keys = listed.iter().map(|key| key.trim()).filter(|key| !key.is_empty());
        printer
            .write(&mut out, "problem", &keys.collect::<Vec<_>>())
            .map_err(WrongArgument::new)?;
        io::stdout().write_all(&out)?;
        return Ok(Status::Complete);
    };
    let model = knowledge.model()?;
    if model.labels().is_some() {
        warn("note", format_args!("{CAVEAT}, which `factors assign` prints"));
    }
    input.print_each(|document, out| {
        let findings = model.assign(&Opinion::new(document));
        printer.write(out, &document.id, &findings.iter().map(Finding::name).collect::<Vec<_>>())
    })
}

struct Printer<'d> {
    domain: &'d Domain,
    base: CaseBase<'d>,
    top: usize,
    format: Format,
}

fn ids<'a>(factors: &[&'a Factor]) -> Vec<&'a str> {
    factors.iter().map(|factor| &*factor.id).collect()
}

/// Writes `text` as one safe line.
fn line(out: &mut Vec<u8>, indent: usize, text: &str) -> io::Result<()> {
    writeln!(out, "{:indent$}{}", "", one_line(text))
}

impl Printer<'_> {
    fn write(&self, out: &mut Vec<u8>, document: &str, keys: &[&str]) -> io::Result<()> {
        let is_given =
            |factor: &&Factor| keys.iter().any(|k| self.domain.factor(k) == Some(factor));
        let problem: Vec<_> = self.domain.factors().iter().filter(is_given).collect();
        if self.format == Format::Text {
            line(out, 0, &format!("== {document}"))?;
            if keys.is_empty() {
                return line(out, 0, "no factors");
            }
            for factor in &problem {
                line(out, 0, &format!("{factor}, for the {}", factor.side))?;
            }
        }
        for side in Side::BOTH {
            let mut analogies = self.base.compare(keys, side).map_err(io::Error::other)?;
            let n_best = analogies.len();
            analogies.truncate(self.top);
            analogies.iter_mut().for_each(|analogy| analogy.counterexamples.truncate(self.top));
            match self.format {
                Format::Text => write_side(out, side, &analogies, n_best)?,
                Format::Jsonl => analogies
                    .iter()
                    .try_for_each(|analogy| json_line(out, &record(document, &problem, analogy)))?,
            }
        }
        Ok(())
    }
}

fn write_side(
    out: &mut Vec<u8>,
    side: Side,
    analogies: &[Analogy],
    n_best: usize,
) -> io::Result<()> {
    let Some(best) = analogies.first() else {
        return writeln!(
            out,
            "\nThe {side} has no case to cite: none that it won shares a factor in its favour."
        );
    };
    writeln!(out, "\nMost on point for the {side} ({} of {n_best})", analogies.len())?;
    let or_none =
        |items: Vec<String>| if items.is_empty() { "none".into() } else { items.join(", ") };
    for Analogy { precedent, shared, distinctions, counterexamples, .. } in analogies {
        let citation = precedent.citation.as_ref().map(|citation| format!(": {citation}"));
        line(out, 2, &format!("{}{}", precedent.id, citation.unwrap_or_default()))?;
        line(out, 4, &format!("shared: {}", ids(shared).join(", ")))?;
        let distinctions = distinctions.iter().map(|distinction| {
            let place = if distinction.in_problem { "here" } else { "there" };
            format!("{} (only {place})", distinction.factor.id)
        });
        line(out, 4, &format!("distinctions: {}", or_none(distinctions.collect())))?;
        let counterexamples =
            counterexamples.iter().map(|c| format!("{} ({})", c.precedent.id, c.strength.name()));
        line(out, 4, &format!("counterexamples: {}", or_none(counterexamples.collect())))?;
    }
    let argument = best.argument();
    for (heading, points) in [
        (format!("1. The {side} cites"), argument.cite),
        (format!("2. The {} distinguishes", side.opponent()), argument.distinguish),
        (format!("3. The {side} rebuts"), argument.rebut),
    ] {
        line(out, 2, &heading)?;
        points.iter().try_for_each(|point| line(out, 5, point))?;
    }
    Ok(())
}

fn record(document: &str, problem: &[&Factor], analogy: &Analogy) -> Value {
    let distinctions = analogy.distinctions.iter().map(|distinction| {
        let stress: Vec<_> = distinction.stress.iter().map(|issue| &issue.id).collect();
        let play_down = distinction.play_down.as_ref();
        json!({
            "factor": distinction.factor.id,
            "in_problem": distinction.in_problem,
            "stress": stress,
            "play_down": play_down.map(|(issue, alike)| json!({"issue": issue.id, "factors": ids(alike)})),
        })
    });
    let counterexamples = analogy.counterexamples.iter().map(|counter| {
        json!({
            "precedent": counter.precedent.id,
            "strength": counter.strength,
            "shared": ids(&counter.shared),
            "distinctions": ids(&counter.distinctions),
        })
    });
    json!({
        "document": document,
        "factors": ids(problem),
        "side": analogy.precedent.winner,
        "precedent": analogy.precedent.id,
        "citation": analogy.precedent.citation,
        "shared": ids(&analogy.shared),
        "distinctions": distinctions.collect::<Value>(),
        "counterexamples": counterexamples.collect::<Value>(),
        "argument": analogy.argument(),
    })
}
