//! Applies what the options and the instruments' names say to a module.

use super::module::Performance;
use super::options::{Choice, Options, Role};
use crate::diagnostic::Diagnostic;

/// A choice for each sound, and each cue with its tick.
pub fn resolve(
    performance: &Performance,
    options: &Options,
    found: &mut Vec<Diagnostic>,
) -> (Vec<Choice>, Vec<(usize, u8)>) {
    let is_named = |name: &str, key: &str| {
        name.split(" / ")
            .any(|part| part.split(" @").next().is_some_and(|own| own.trim().eq_ignore_ascii_case(key.trim())))
    };
    let is_meant = |number: usize, name: &str, key: &str| {
        key.parse().map_or_else(|_| is_named(name, key), |wanted: usize| wanted == number)
    };
    let instruments = || (1..).zip(performance.instrument_names.iter().map(String::as_str));
    let sounds = || performance.sounds.iter().map(|sound| (sound.number, sound.name.as_str()));
    for key in options
        .instruments
        .keys()
        .filter(|key| !instruments().chain(sounds()).any(|(number, name)| is_meant(number, name, key)))
    {
        let error = Diagnostic::error(format!("this module has no instrument `{key}`"));
        found.push(error.help("give its number in decimal, or its name, as `msxkit music` lists them"));
    }
    let mut choose = |(number, name): (usize, &str)| {
        let given = options
            .instruments
            .iter()
            .find(|(key, _)| is_meant(number, name, key))
            .map(|(_, choice)| Ok(choice.clone()));
        given.or_else(|| Choice::in_name(name)).unwrap_or(Ok(Choice::default())).unwrap_or_else(|why| {
            let warning =
                Diagnostic::warning(format!("what follows `@` in the name of instrument {number} is ignored"))
                    .help(why);
            found.extend((!found.contains(&warning)).then_some(warning));
            Choice::default()
        })
    };
    let choices = sounds().map(&mut choose).collect();

    let mut cues = Vec::new();
    for row in &performance.rows {
        let by_note = row.instruments.iter().filter_map(|&index| {
            match choose((index + 1, performance.instrument_names.get(index)?)).role {
                Some(Role::Cue(cue)) => Some(cue),
                _ => None,
            }
        });
        let by_place =
            options.cues.iter().filter(|cue| (cue.order, cue.row) == (row.order, row.row)).map(|cue| cue.cue);
        cues.extend(by_note.chain(by_place).map(|cue| (row.tick, cue.get())));
    }
    for cue in options
        .cues
        .iter()
        .filter(|cue| performance.rows.iter().all(|row| (cue.order, cue.row) != (row.order, row.row)))
    {
        let error = Diagnostic::error(format!(
            "cue {} is at order {}, row {}, which this song does not play",
            cue.cue, cue.order, cue.row
        ));
        found.push(error.help("orders and rows count from 0, in decimal"));
    }
    (choices, cues)
}
