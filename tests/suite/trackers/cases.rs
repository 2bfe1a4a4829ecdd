//! A small song for every effect, every memory, and every way to combine a note and an instrument.

use super::write::Dialect;

const DIGITS: &str = "037 104 118 204 220 446 48F 504 540 602 630 746 78C 902 905 90F A04 A30 A23 A0F AF0 C10 C50 E14 E1F E28 \
    E54 E5C E91 E92 E93 EA8 EB8 EC0 EC2 EC9 ED0 ED2 ED9 EE1 F02 F07 F40 FC8";
const XM_DIGITS: &str = "G20 G60 H04 H30 K00 K02 L05 L0C R02 R33 R62 R71 RB3 RE2 RF5 R1F T11 T20 T03 X1F X2F E90";
const LETTERS: &str = "A02 A07 A00 D04 D30 D23 D0F DF0 D8F DF8 DFF E04 E20 EF8 EEF F04 F18 FF8 FEF H46 H8F I11 I20 I03 J37 K02 \
    K8F L04 LF8 O02 O05 O0F Q02 Q33 Q62 Q71 QB3 QE2 QF5 Q10 R46 R8C SC0 SC2 SC9 SD0 SD2 SD9 SE1 T40 TC8 U4F V20 V50";
const IT_LETTERS: &str = "M20 M50 N04 N30 NF8 S62 T05 T14 T0F V90 W08 W40 WF8 SA1";
const XM_COLUMN: &str = "=10 =50 =63 =74 =88 =98 =A5 =B8 =60 =B0";
const IT_COLUMN: &str = "=00 =40 =49 =53 =59 =63 =6D =77 =D2 =41 =5F =69 =CB";

fn words(lists: &[(bool, &'static str)]) -> Vec<&'static str> {
    lists.iter().filter(|list| list.0).flat_map(|list| list.1.split_whitespace()).collect()
}

/// The effect with the value that stands for the last.
fn again(effect: &str, has_digits: bool) -> String {
    let has_two = has_digits && effect.starts_with(['E', 'X']);
    if has_two { format!("{}0", &effect[..2]) } else { format!("{}00", &effect[..1]) }
}

pub fn effects(dialect: Dialect) -> Vec<String> {
    let (is_xm, is_it) = (dialect.is_xm(), dialect.is_it());
    let has_digits = is_xm || dialect.is_mod();
    let effects = words(&[(has_digits, DIGITS), (is_xm, XM_DIGITS), (!has_digits, LETTERS), (is_it, IT_LETTERS)]);
    let column = words(&[(is_xm, XM_COLUMN), (is_it, IT_COLUMN)]);
    let instruments = words(&[(true, "2 3 4"), (dialect.has_instruments(), "8")]);
    let mut cases = Vec::new();
    for effect in effects.iter().chain(&column) {
        // F00 stops a song in the trackers, and not in libopenmpt.
        let again = if effect.starts_with('=') || has_digits && effect.starts_with('F') {
            effect.to_string()
        } else {
            again(effect, has_digits)
        };
        // At another tempo the ticks are not where they are measured, so the tone must be steady.
        let is_tempo = ["F40", "FC8"].contains(effect) || !has_digits && effect.starts_with('T');
        for instrument in &instruments[..if is_tempo { 1 } else { instruments.len() }] {
            cases.push(format!("C-5 {instrument}; {effect}; {again}; .; E-5; {again}; ."));
            cases.push(format!("C-5 {instrument} {effect}; {again}; E-5 {instrument} {effect}; .; D-5 {again}; ."));
        }
    }
    let remembered = match has_digits {
        true => words(&[(true, "108 204 446 502 602 746 A04 E14 E28 EA8 EB4"), (is_xm, "H02 R33 T11 X18 X24")]),
        false => words(&[(true, "D04 E04 F08 H46 I11 J37 K02 L03 Q33 R46 U48"), (is_it, "N02 W04")]),
    };
    let glide = if has_digits { "3" } else { "G" };
    for first in remembered.iter().chain(&column) {
        cases.extend(remembered.iter().map(|second| format!("C-5 2; {first}; {}; .", again(second, has_digits))));
        cases.push(format!("C-5 2; {first}; G-5 {glide}00; ."));
        cases.push(format!("C-5 2; G-5 {glide}04; {}; {glide}00", again(first, has_digits).replace("=00", first)));
    }
    let own = match has_digits {
        true => {
            "C-5 2; G-5 308; 300; 502; .; 300; C-5 3FF / C-5 2; E31; G-5 307; 300; 300 / C-5 2; E-5 308; .; D-5; 300; . / \
            C-5 2 E41; 446; 400; 400; E-5 400 / C-5 2 E42; 486; 400; 400 / C-5 2 E44; 446; E-5 2 400; . / C-5 2 E71; 746; 700; 700 / \
            C-5 2 E72; 786; 700 / C-5 2 446; 480; 40C; . / A-6 2; 110; 110; . / D-4 2; 240; 240; . / C-5 2; E60; E-5; E62; G-5 / \
            C-5 2 | E60; E-5 E61; G-5 | E61; . / C-5 2 EE2 | E-6 1 A04; . / C-5 2; EB4 | EE2; . / C-5 2; E-5 ED1 | EE1; . / \
            C-5 2 F09; 037; 037 / C-5 2 F12; 037"
        }
        false => {
            "C-5 2; G-5 G08; G00; L02; .; G00; C-5 GFF / C-5 2; S11; G-5 G05; G00; G00; . / C-5 2; E-5 G08; .; D-5; G00; . / \
            C-5 2 S31; H46; H00; H00; E-5 H00 / C-5 2 S32; H86; H00; H00 / C-5 2 S41; R46; R00; R00 / C-5 2 S42; R86; R00 / \
            C-5 2 H46; H80; H0C; . / C-5 2; SB0; E-5; SB2; G-5; SB1; . / C-5 2 | SB0; E-5 SB1; G-5 | SB1; . / \
            C-5 2 SE2 | E-6 1 D04; . / C-5 2; DF4 | SE2; . / C-5 2; E-5 SD1 | SE1; . / C-5 2 SE1 | SE3; . / C-5 2 A09; J37; J37"
        }
    };
    cases.extend(own.split(" / ").map(String::from));
    let (jump, leave) = ("B02", if has_digits { "D01" } else { "C01" });
    cases.extend(
        [format!("C-5 2; {leave}/E-5; G-5; ."), format!("C-5 2; {jump}/E-5; ./G-5; .")]
            .into_iter()
            .filter(|_| is_xm || is_it),
    );
    let more = [
        (
            is_xm,
            "C-5 2; G-5 =F1; =F0; 300; . / C-5 2; G-5 =F1 304; . / C-5 6; .; .; .; E-5 6; . / C-5 9; .; .; .; .; .; off; .; .; .",
        ),
        (
            is_it,
            "C-5 2; G-5 =C4; =C1; G00; . / C-5 6; .; .; .; .; .; .; . / C-5 7; .; .; off; . / C-1 2; E-1; . / C-5 2 | S62; E-5 | S61 ; .",
        ),
        (
            is_it && dialect.has_instruments(),
            "C-5 9; .; .; .; .; .; off; .; .; . / C-5 10; .; .; .; .; .; .; . / C-5 11; C-6 11; .; S70; . / \
            C-5 12; .; C-6 12; .; .; .; . / C-5 13; C-6 13; .; .; .; . / C-5 14; C-6 14; .; .; .; . / C-5 15; .; E-5 15; .; . / \
            C-5 16; .; .; .; . / C-5 1 S74; C-6 1; .; S72; .; .; . / C-5 11 S73; C-6 11; . / C-5 10; S77; .; S78; .; .",
        ),
    ];
    cases.extend(more.iter().filter(|list| list.0).flat_map(|list| list.1.split(" / ")).map(String::from));
    cases
}

/// The cells that we know to play otherwise than libopenmpt. docs/music.md lists them.
fn is_left_out(dialect: Dialect, past: &str, [note, instrument, effect]: [&str; 3]) -> bool {
    let lets_go = |text: &str| text.ends_with("off") || text.ends_with("fade");
    let is_other = ["9", "2"].contains(&instrument);
    match dialect {
        Dialect::OldIt if instrument != "." && lets_go(note) || is_other && effect == "G10" => true,
        _ if dialect.is_it() => lets_go(past) && is_other && note == ".",
        _ if dialect.is_xm() && past == ".; ." => [note, instrument, effect] == ["E-5", "9", "310"],
        _ => dialect.is_xm() && [note, instrument, effect] == ["off", ".", "ED2"] && past.starts_with("C-5 8"),
    }
}

/// Every cell, after everything that a channel can have been left with. A note without an instrument follows it.
pub fn notes(dialect: Dialect) -> Vec<String> {
    let (is_mod, has_instruments) = (dialect.is_mod(), dialect.has_instruments());
    let has_digits = is_mod || dialect.is_xm();
    let ends = words(&[(dialect.is_xm() || dialect.is_it(), "off"), (!has_digits, "cut"), (dialect.is_it(), "fade")]);
    let mut pasts = vec![
        (".; .".to_owned(), 1),
        ("C-5 1; v16".to_owned(), 1),
        ("C-5 4; v0".to_owned(), 4),
        ("C-6 3; v32".to_owned(), 3),
    ];
    pasts.extend(ends.iter().map(|end| (format!("C-5 1 v16; {end}"), 1)));
    if has_instruments {
        pasts.extend(["v32", "off"].map(|then| (format!("C-5 8; {then}"), 8)));
    }
    let mut cases = Vec::new();
    for (past, same) in &pasts {
        for note in [".", "E-5"].iter().chain(&ends) {
            for instrument in [".", &same.to_string(), if has_instruments { "9" } else { "2" }] {
                for effect in if has_digits { [".", "310", "ED2", "v24"] } else { [".", "G10", "SD2", "v24"] } {
                    let song = format!("{past}; {note} {instrument} {effect}; .; G-5; .");
                    cases.extend((!is_left_out(dialect, past, [note, instrument, effect])).then_some(song));
                }
            }
        }
    }
    cases.extend(["5", "E-5 5"].map(|empty| format!("C-5 1; {empty}; .; G-5; C-5 1")));
    cases
}
