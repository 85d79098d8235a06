//! Words that take a period without ending a sentence.

use once_cell::sync::Lazy;
use rustc_hash::FxHashMap;

/// How an abbreviation stands to the end of a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Abbreviation {
    /// Introduces what follows, as "Mr." does.
    Leading,
    /// Usually part of a citation, as "Supp." is.
    Citing,
    /// Often a sentence's last word, as "Inc." is.
    Trailing,
    /// Also an everyday word, as "Art." is.
    Ambiguous,
}

const LEADING: &str = "v vs Mr Mrs Ms Messrs Mme Dr Drs Prof Hon Sen Sens Gen Gov Lt Sgt Capt Cpl
    Pvt Maj Cmdr Cdr Adm Det Insp Supt Fr Mt Ft Wm Chas Thos Jas Geo Robt cf viz e.g i.e eg ie rel
    nom pp eff approx Nos cert certif subd subds subsec subsecs subch subpar subpara para paras secs";

const CITING: &str = "Cir Ct Ed Supp App Appx Cal Fed Ex Exs Exh Exhs Tr Def Defs Reg Regs Civ Pa
    Br Md Rep Rept Rpt Stat Stats Rptr Dep Depo Mot Mots Tex Decl Doc Docs Rev Sess Compl Cl Cls Pl
    Pls Plf Plfs Pis La Cong Pub Dkt Mem Dist Fla Wis Wisc Hrg Hrng Ga Pac Tenn Wn ch chs Va Conn
    sec Resp Crim Opp Oppo Ala Div Aff Ariz Mo Ind Colo Summ Litig Rec Kan Kans Minn Mut Cas op Ark
    Pres Countercl Evid Atl Sup fn Stmt Proc Comp vol vols Treas Ky Suppl Stip cmt pt pts Rul Mov
    Attch tit Okla Okl Bankr Repl Eq Vt Mont Jud Jur Nev Cts Cum Cmwlth Commw Neb Nebr Calif Conf
    Prac Harv opn Subcomm Mun Wyo Enc Inj Nw cit Obj Legis Amend Amdt Amdts amdt Const Mich Misc
    Ore Syl Syll Annot Pamph Stan Ltr Prelim Mag Exec Ry Cr Dall Wheat Cranch Eng Pa Oreg Cmty
    Colum Envtl Contemp Probs Assem Dig Appl Approp Arb Ord Jan Feb Apr Aug Sep Sept Oct Nov Dec Jun
    Jul col cols cl ed eds rev nn pg pgs fig figs Figs Crv Jt Jnt Sl Rem Res Prot Hist Pol Psychol
    Temp Unif Unempl Veh Welf Nat'l Int'l Cnty Cty Twp Aff'd Affs Interrog Interrogs Req Defts Deft
    Govt Atty Attys Dep't Gov't Amer Ins Sys Indus Bd Comm Commc'n Elec Serv Servs Transp Mgmt Mgt
    Sch Auth Prods Prod Hosp Hosps Ctr Ctrs Univ Tel Med Com Mfg Mfr Mfrs Constr Fin Educ Grp Dev
    Techs Tech Chem Inv Invs Sav Hous Inst Bldg Corr Soc Mach Exch Indem Mktg Guar Elecs Org Pharm
    Liab Agric Equip Emps Emp Sci Coop Telecomm Util Utils Distrib Distribs Indep Mortg Fid Acc Adv
    Advert Auto Cent Consol Econ Ent Entm't Fam Intl Natl Mkt Mkts Pers Petrol Publ Ref Reprod Ret
    Sol Sur Transcon Admin Assur Ben Cath Cmte Coll Commn Comms Dept Dir Dis Enf Envt Hum Lib Ltg
    Metro Mech Phila Balt Pitt Prop Props Rehab Rsch Sav Secs Soc'y Twp Vill Wkrs Zon St Ste Ph Col";

const TRAILING: &str = "Inc Co Cos Corp Corps Ltd Bros Jr Sr Esq Assn Assoc Assocs id Ibid ibid etc
    al seq ff Ave Blvd Rd Hwy JJ lb lbs oz ft yd hr hrs min mos yr yrs Enters Labs Intern";

const AMBIGUOUS: &str = "No no So Am Ill Mass Miss Wash Del Or Me Haw Art art Arts Ann Super Bus
    Mar Pet Pat Lab Law Tax Gen Rest Sec Enter Found Info Attach Mat Ad Exp Cons Cont Crit Dom How
    Wall Black Broad Cap Par par Sub Sup Sect Bull Int Jan Test Tab Off Rel Vet Cust Cl Ann ann";

/// Every known spelling, without its final period.
pub(crate) fn abbreviations() -> impl Iterator<Item = (String, Abbreviation)> {
    let lists = [
        (AMBIGUOUS, Abbreviation::Ambiguous),
        (CITING, Abbreviation::Citing),
        (TRAILING, Abbreviation::Trailing),
        (LEADING, Abbreviation::Leading),
    ];
    lists.into_iter().flat_map(|(list, class)| {
        // A lone "V" is more often a numeral or an initial.
        let all = list.split_whitespace().flat_map(spellings).filter(|spelling| spelling != "V");
        all.map(move |spelling| (spelling, class))
    })
}

/// `word` as it is, capitalised, and in capitals.
pub(crate) fn spellings(word: &str) -> [String; 3] {
    let (first, rest) = word.split_at(word.ceil_char_boundary(1));
    [word.to_owned(), first.to_uppercase() + rest, word.to_uppercase()]
}

/// The kind of abbreviation that `word` is, given without its final period.
pub(crate) fn abbreviation(word: &str) -> Option<Abbreviation> {
    static KNOWN: Lazy<FxHashMap<String, Abbreviation>> = Lazy::new(|| abbreviations().collect());
    KNOWN.get(word).copied()
}
