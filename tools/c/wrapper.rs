//! Writes the code between a call from C and a routine of the runtime.
//!
//! SDCC passes a first argument in A or HL. A second goes in DE, or in L if both are bytes. The rest are on the stack,
//! from which the routine takes them. A result is in A or DE, and only IX must be preserved.

use std::collections::BTreeSet;

use super::contract::{Contract, Value, parts};

/// Where SDCC passes the first arguments.
fn arriving(takes: &[Value]) -> Vec<&'static str> {
    match takes.iter().take(2).map(Value::is_byte).collect::<Vec<bool>>()[..] {
        [true] => vec!["a"],
        [true, true] => vec!["a", "l"],
        [true, false] => vec!["a", "de"],
        [false, false] => vec!["hl", "de"],
        [false, ..] => vec!["hl"],
        _ => Vec::new(),
    }
}

#[derive(Default)]
struct Code(Vec<String>);

impl Code {
    /// `text` has a `;` between two instructions.
    fn add(&mut self, text: impl AsRef<str>) {
        self.0.extend(text.as_ref().split("; ").map(str::to_owned));
    }

    /// Copies registers as if all at once. Each move is a target and its source.
    fn copy(&mut self, moves: &[(&str, &str)]) {
        moves.iter().filter(|(to, _)| *to == "iy").for_each(|(_, from)| self.add(format!("push {from}; pop iy")));
        let mut moves: Vec<(&str, &str)> = moves.iter().copied().filter(|&(to, _)| to != "iy").collect();
        if moves.iter().any(|&pair| pair == ("hl", "de") || pair == ("de", "hl")) {
            self.add("ex de,hl");
            let swaps = [("hl", "de"), ("de", "hl"), ("l", "e")];
            for (_, from) in &mut moves {
                *from = swaps.iter().find(|swap| swap.0 == *from).map_or(*from, |swap| swap.1);
            }
        }
        let bytes = moves.iter().flat_map(|&(to, from)| parts(to).into_iter().zip(parts(from)));
        let mut bytes: Vec<(&str, &str)> = bytes.filter(|(to, from)| to != from).collect();
        while !bytes.is_empty() {
            let ready = bytes.iter().position(|(to, _)| bytes.iter().all(|(_, from)| from != to));
            // Only A and L can wait for each other, and then nothing is in H.
            let (to, from) =
                ready.map(|at| bytes.remove(at)).unwrap_or_else(|| ("h", std::mem::replace(&mut bytes[0].1, "h")));
            self.add(format!("ld {to},{from}"));
        }
    }

    /// Takes the stack's arguments into their places.
    fn pop(&mut self, mut places: &[&str], mut is_a_full: bool) {
        while let [first, rest @ ..] = places {
            let pair = rest
                .first()
                .map(|second| format!("{first}{second}"))
                .filter(|pair| ["bc", "de", "hl"].contains(&&**pair));
            let code = match &pair {
                // The first argument lies lower, so the two arrive in each other's place.
                Some(pair) => format!("pop {pair}; ld a,{first}; ld {first},{0}; ld {0},a", rest[0]),
                None if *first == "a" => "dec sp; pop af".to_owned(),
                None if first.len() == 1 => format!("dec sp; pop af; ld {first},a"),
                None => format!("pop {first}"),
            };
            self.add(if is_a_full && first.len() == 1 { format!("ex af,af'; {code}; ex af,af'") } else { code });
            (is_a_full, places) = (is_a_full || *first == "a", &rest[usize::from(pair.is_some())..]);
        }
    }

    /// Puts the arguments where the routine takes them. Tells whether the caller's IX is now on the stack.
    fn take_arguments(&mut self, contract: &Contract) -> bool {
        let sources = arriving(&contract.takes);
        let mut places: Vec<&str> = contract.takes.iter().map(|value| value.place.as_str()).collect();
        let free = |places: &[&str], pairs: &[&'static str]| {
            pairs
                .iter()
                .copied()
                .find(|pair| places.iter().all(|place| parts(place).iter().all(|part| !parts(pair).contains(part))))
        };
        let (for_ix, has_stack) = (places.iter().position(|&place| place == "ix"), places.len() > sources.len());
        let mut waiting = None;
        match for_ix {
            // The caller's IX can go on the stack only once the arguments are off it.
            Some(at) if has_stack => {
                waiting = Some(free(&places, &["hl", "de", "bc"]).unwrap_or("iy"));
                places[at] = waiting.unwrap_or_default();
            }
            Some(at) => self.add(format!("push {}; ex (sp),ix", sources[at])),
            None => {}
        }
        self.copy(
            &places.iter().copied().zip(sources.iter().copied()).filter(|&(to, _)| to != "ix").collect::<Vec<_>>(),
        );
        if has_stack {
            let hold = |verb: &str| match free(&places, &["bc", "de", "hl", "iy"]) {
                Some(pair) => format!("{verb} {pair}"),
                None => format!("exx; {verb} hl; exx"),
            };
            self.add(hold("pop"));
            self.pop(&places[sources.len()..], places[..sources.len()].contains(&"a"));
            self.add(hold("push"));
        }
        waiting.into_iter().for_each(|pair| self.add(format!("push {pair}; ex (sp),ix")));
        for_ix.is_some()
    }
}

fn giving(result: &Value) -> Option<&'static str> {
    Some(match (result.place.as_str(), result.condition.as_str()) {
        ("a" | "de", "") => return None,
        ("carry", _) => "sbc a,a; and 1",
        ("z", _) => "ld a,1; ret z; xor a",
        ("e", "") => "ld a,e",
        ("hl", "") => "ex de,hl",
        ("iy", "if carry") => "ld de,0; ret nc; push iy; pop de",
        ("a", "unless carry") => "ret nc; sbc a,a",
        (place, condition) => panic!("no wrapper can return `{place} {condition}`"),
    })
}

/// The routine that C calls in place of the contract's, if that needs one. Only the `wanted` variables are set.
pub fn of(contract: &Contract, wanted: &BTreeSet<String>) -> Option<String> {
    let (mut before, mut after) = (Code::default(), Code::default());
    let has_saved_ix = before.take_arguments(contract);
    if has_saved_ix || contract.changed().contains("ix") {
        before.0.extend((!has_saved_ix).then(|| "push ix".to_owned()));
        after.add("pop ix");
    }
    for Value { place, name, .. } in contract.variables().filter(|value| wanted.contains(&value.name)) {
        after.add(match place.len() {
            2 => format!("ld ({name}),{place}"),
            _ if contract.result().is_none() => format!("ld a,{place}; ld ({name}),a"),
            _ => format!("push af; ld a,{place}; ld ({name}),a; pop af"),
        });
    }
    contract.result().and_then(giving).into_iter().for_each(|code| after.add(code));
    if before.0.is_empty() && after.0.is_empty() {
        return None;
    }
    before.add(format!("{} @{}", if after.0.is_empty() { "jp" } else { "call" }, contract.label));
    after.0.extend((!after.0.is_empty()).then(|| "ret".to_owned()));
    let lines: String = before.0.iter().chain(&after.0).map(|line| format!("        {line}\n")).collect();
    Some(format!("{}:\n{lines}", contract.c_name()))
}
