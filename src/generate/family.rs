//! The table of families. Any change to what one draws from the dice changes every seed's bytes,
//! so a new idea is a new family.

use super::{Dice, Generated, Share, Size, halls, lattices, patterns, scattered};

/// A row of the family table.
#[derive(Debug)]
pub(crate) struct Family {
    pub name: &'static str,
    pub summary: &'static str,
    /// The size when none is given. Without one, each maze gets a size of the judge's.
    pub(super) size: Option<Size>,
    pub(super) smallest_side: u32,
    pub(super) largest_side: u32,
    pub(super) takes_walls: bool,
    /// Draws a maze and its T, or `None` when the walls leave no room for a walk.
    pub(super) draw: fn(&mut Dice, Size, Option<Share>) -> Option<Generated>,
}

pub(crate) const JUDGE: Family = Family {
    name: "judge",
    summary: "within the judge's limits: 2x2 to 6x6, up to 30% walls, T up to 49",
    size: None,
    smallest_side: 2,
    largest_side: Size::JUDGE.rows,
    takes_walls: true,
    draw: scattered::judge,
};

pub(crate) const JUDGE_WORST: Family = Family {
    name: "judge-worst",
    summary: "6x6, almost empty, T near the number of cells: slow for the textbook search",
    size: Some(Size::JUDGE),
    draw: scattered::judge_worst,
    ..JUDGE
};

const RANDOM: Family = Family {
    name: "random",
    summary: "random walls (20%), with S and D in the largest region",
    size: Some(Size::square(12)),
    smallest_side: 1,
    largest_side: u32::MAX,
    takes_walls: true,
    draw: scattered::random,
};

const PILLARS: Family = Family {
    name: "pillars",
    summary: "a lattice of pillars, where lengths come in steps of 4",
    size: Some(Size::square(13)),
    smallest_side: 3,
    takes_walls: false,
    draw: lattices::pillars,
    ..RANDOM
};

pub(crate) const FAMILIES: &[Family] = &[
    JUDGE,
    JUDGE_WORST,
    RANDOM,
    Family {
        name: "braided",
        summary: "corridors with loops: a perfect maze that keeps some (60%) of its partitions",
        size: Some(Size::square(15)),
        smallest_side: 3,
        draw: lattices::braided,
        ..RANDOM
    },
    PILLARS,
    Family {
        name: "rings",
        summary: "rings in series, whose lengths are subset sums",
        size: Some(Size { rows: 7, columns: 40 }),
        draw: lattices::rings,
        ..PILLARS
    },
    Family {
        name: "planted",
        summary: "random walls (20%) and a long walk between them, so the answer is YES",
        draw: scattered::planted,
        ..RANDOM
    },
    Family {
        name: "hall",
        summary: "open floor with up to ten stray walls",
        size: Some(Size::square(30)),
        draw: halls::hall,
        ..RANDOM
    },
    Family {
        name: "stroll",
        summary: "a hall, with T just above the shortest length",
        size: Some(Size::square(30)),
        draw: halls::stroll,
        ..RANDOM
    },
    Family {
        name: "strip",
        summary: "a long, narrow hall, with S at one end and D at the other",
        size: Some(Size { rows: 5, columns: 60 }),
        draw: halls::strip,
        ..RANDOM
    },
    Family {
        name: "rooms",
        summary: "square rooms, with a doorway of one cell in each wall",
        size: Some(Size::square(29)),
        draw: halls::rooms,
        ..RANDOM
    },
    Family {
        name: "doubled",
        summary: "rooms at twice the scale and a walk through every cell, so the answer is YES",
        size: Some(Size::square(30)),
        smallest_side: 2,
        draw: halls::doubled,
        ..RANDOM
    },
    Family {
        name: "corridors",
        summary: "corridors with loops and a walk through most junctions, so the answer is YES",
        size: Some(Size::square(19)),
        smallest_side: 3,
        draw: lattices::corridors,
        ..RANDOM
    },
    Family {
        name: "colonnade",
        summary: "a lattice of pillars with one missing, which T may be too small to reach",
        size: Some(Size::square(21)),
        draw: lattices::colonnade,
        ..PILLARS
    },
    Family {
        name: "lattice",
        summary: "lone walls (20%) a knight's move apart, and a T near the longest walk: hard while small",
        size: Some(Size::square(23)),
        smallest_side: 3,
        draw: patterns::lattice,
        ..RANDOM
    },
    Family {
        name: "warehouse",
        summary: "rows of shelves between narrow aisles: hard near the longest walk",
        size: Some(Size::square(43)),
        draw: patterns::warehouse,
        ..PILLARS
    },
    Family {
        name: "streets",
        summary: "narrow streets between small blocks of many shapes: hard near the longest walk",
        size: Some(Size::square(45)),
        draw: patterns::streets,
        ..PILLARS
    },
];
