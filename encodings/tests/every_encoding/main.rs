//! One suite for every encoding with every option.

mod models;
mod sample;
mod sizes;

use strum::VariantArray;
use tempter_encodings::{AtMostOne, Counter, Encoding, Implied, Options};

fn every_option() -> impl Iterator<Item = Options> {
    let mut variants: Vec<_> =
        Encoding::ALL.iter().map(|&encoding| Options::new(encoding)).collect();
    for &implied in &Implied::VARIANTS[1..] {
        variants.push(named("time"));
        variants.last_mut().unwrap().implied = implied;
    }
    for &counter in &Counter::VARIANTS[1..] {
        variants.push(named("position"));
        variants.last_mut().unwrap().counter = counter;
    }
    let settings = || AtMostOne::ALL.iter().flat_map(|&amo| [(amo, true), (amo, false)]);
    variants.into_iter().flat_map(move |mut options| {
        settings().map(move |setting| {
            (options.at_most_one, options.prune) = setting;
            options
        })
    })
}

fn named(encoding: &str) -> Options {
    Options::new(Encoding::named(encoding).unwrap())
}
