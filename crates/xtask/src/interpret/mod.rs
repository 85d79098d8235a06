//! The tables and models behind `interpret`.

pub mod idf;
mod labelled;
pub mod roles;
pub fn dump(data: &std::path::Path) -> anyhow::Result<()> {
    let opinions = labelled::opinions(data)?;
    let h = labelled::by_students(data, &opinions)?;
    let n = h.len();
    for (i, t) in h.into_iter().chain(labelled::by_model(&opinions)?).enumerate() {
        for (id, ss) in &t.sentences {
            let o = headnote::Opinion::new(&opinions[id]);
            let ps: Vec<_> = t.query.passages(&o).collect();
            for (s, v) in ss {
                let p = ps
                    .iter()
                    .map(|p| {
                        (p.span().end.min(s.end).saturating_sub(p.span().start.max(s.start)), p)
                    })
                    .filter(|x| x.0 > 0)
                    .max_by_key(|x| x.0)
                    .map(|x| x.1);
                println!(
                    "{}",
                    serde_json::json!({"term": t.name, "human": i < n, "op": id, "y": v.gain(), "gold": &opinions[id].text[s.clone()], "text": p.map(|p| p.text()), "f": p.map(headnote::interpret::Features::of), "x": p.map(headnote::interpret::training::dump)})
                );
            }
        }
    }
    Ok(())
}
