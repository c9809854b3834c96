//! Draws one plot as SVG. plotters lays out the axes. The marks are added here, since it can give
//! them neither hover labels nor colours that follow the reader's theme.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;
use maud::{Markup, PreEscaped, html};
use plotters::coord::ranged1d::{AsRangedCoord, ValueFormatter};
use plotters::prelude::*;

use super::{format_seconds, printable};

const WIDTH: i32 = 560;
const HEIGHT: i32 = 420;
const LEGEND_LINE: i32 = 18;
/// Past this many marks, neighbours are merged, so that a page of any number of runs stays light.
const MOST_MARKS: usize = 1200;
/// The colours in `chart.css`. Further series repeat them with dashed lines and hollow marks.
const COLOURS: usize = 8;

type Pixel = (i32, i32);

#[derive(Clone, Copy)]
pub(super) enum Unit {
    Seconds,
    Count,
}

pub(super) struct Axis {
    pub label: String,
    pub unit: Unit,
    pub range: Range<f64>,
}

/// Data points of type `T`, which a plot can name.
pub(super) struct Series<T> {
    /// Its name in the legend.
    pub name: String,
    /// Picks the colour. The virtual best has none, and is drawn in the text's.
    pub style: Option<usize>,
    pub marks: Vec<((f64, f64), T)>,
    pub line: Vec<(f64, f64)>,
}

/// A plot whose y axis is logarithmic.
pub(super) struct Chart<T> {
    pub title: String,
    pub x: Axis,
    pub x_is_logarithmic: bool,
    pub y: Axis,
    /// Dashed lines that help to read the plot, such as the diagonal.
    pub guides: Vec<[(f64, f64); 2]>,
    pub series: Vec<Series<T>>,
}

impl<T> Chart<T> {
    /// A stand-alone image, in which `label` names a mark when the pointer is over it.
    pub fn svg(&self, label: impl Fn(&T) -> String) -> String {
        let mut frame = String::new();
        let marks = if self.x_is_logarithmic {
            self.draw(self.x.range.clone().log_scale(), &mut frame, label)
        } else {
            self.draw(self.x.range.clone(), &mut frame, label)
        };
        let height =
            HEIGHT + LEGEND_LINE * self.series.len().div_ceil(self.legend_columns()) as i32;
        html! {
            svg.plot xmlns="http://www.w3.org/2000/svg" width=(WIDTH) height=(height + 8)
                viewBox={ "0 0 " (WIDTH) " " (height + 8) } role="img" aria-label=(self.title) {
                style { (PreEscaped(include_str!("chart.css"))) }
                rect.paper width="100%" height="100%" {}
                text.title x=(WIDTH / 2) y="22" { (shorten(&self.title, 66)) }
                g.frame { (PreEscaped(frame)) }
                (marks)
                (self.legend())
            }
        }
        .into_string()
    }

    /// Writes the axes to `frame`, and returns what goes on top of them.
    fn draw<X>(&self, x_range: X, frame: &mut String, label: impl Fn(&T) -> String) -> Markup
    where
        X: AsRangedCoord<Value = f64, CoordDescType: ValueFormatter<f64>>,
    {
        let area =
            SVGBackend::with_string(frame, (WIDTH as u32, HEIGHT as u32)).into_drawing_area();
        let mut axes = ChartBuilder::on(&area)
            .margin_top(38)
            .margin_right(26)
            .margin_left(6)
            .margin_bottom(6)
            .x_label_area_size(44)
            .y_label_area_size(70)
            .build_cartesian_2d(x_range, self.y.range.clone().log_scale())
            .expect("drawing to a string cannot fail");
        axes.configure_mesh()
            .max_light_lines(0)
            .label_style(("sans-serif", 15))
            .x_desc(shorten(&self.x.label, 64))
            .y_desc(shorten(&self.y.label, 52))
            .x_label_formatter(&|&value| self.x.unit.tick(value))
            .y_label_formatter(&|&value| self.y.unit.tick(value))
            .draw()
            .expect("drawing to a string cannot fail");
        self.overlay(|(x, y)| axes.backend_coord(&(self.x.clamp(x), self.y.clamp(y))), label)
    }

    fn overlay(&self, place: impl Fn((f64, f64)) -> Pixel, label: impl Fn(&T) -> String) -> Markup {
        let points = |line: &[(f64, f64)]| {
            line.iter().map(|&at| place(at)).dedup().map(|(x, y)| format!("{x},{y}")).join(" ")
        };
        let most = (MOST_MARKS / self.series.len().max(1)).max(50);
        html! {
            @for guide in &self.guides { polyline.guide points=(points(guide)) {} }
            @for series in &self.series {
                g class=(series.class()) {
                    @let marks = series.marks.iter().map(|(at, point)| (place(*at), point));
                    @for ((x, y), point, others) in merge(marks.collect(), most) {
                        circle cx=(x) cy=(y) r=(series.radius(others)) {
                            title { (label(point)) @if others > 0 { "\nand " (others) " more here" } }
                        }
                    }
                }
            }
            @for series in self.series.iter().filter(|series| series.line.len() > 1) {
                g class=(series.class()) { polyline points=(points(&series.line)) {} }
            }
        }
    }

    fn legend_columns(&self) -> usize {
        let longest = self.series.iter().map(|series| series.name.chars().count()).max();
        (72 / (longest.unwrap_or(0) + 7)).max(1)
    }

    fn legend(&self) -> Markup {
        let columns = self.legend_columns();
        html! {
            @for (index, series) in self.series.iter().enumerate() {
                @let x = 30 + (index % columns) as i32 * (WIDTH - 40) / columns as i32;
                @let y = HEIGHT + 8 + (index / columns) as i32 * LEGEND_LINE;
                g class=(series.class()) transform={ "translate(" (x) " " (y) ")" } {
                    @if !series.line.is_empty() { polyline points="0,0 24,0" {} }
                    circle cx="12" r="3" {}
                    text x="30" y="4" { (shorten(&series.name, 70)) }
                }
            }
        }
    }
}

impl<T> Series<T> {
    /// Where no line shows the trend, a mark that stands for many is larger.
    fn radius(&self, others: usize) -> u32 {
        if self.line.is_empty() { 3 + (others + 1).ilog(3).min(5) } else { 3 }
    }

    fn class(&self) -> String {
        match self.style {
            Some(style) if style / COLOURS % 2 == 1 => {
                format!("series dashed c{}", style % COLOURS)
            }
            Some(style) => format!("series c{}", style % COLOURS),
            None => "series dashed".into(),
        }
    }
}

impl Axis {
    fn clamp(&self, value: f64) -> f64 {
        value.max(self.range.start).min(self.range.end)
    }
}

impl Unit {
    fn tick(self, value: f64) -> String {
        match self {
            Self::Seconds => format_seconds(value).replace(".00 ", " ").replace(".0 ", " "),
            Self::Count if (value - value.round()).abs() < 1e-6 => format!("{value:.0}"),
            Self::Count => String::new(),
        }
    }
}

/// At most `most` of the marks, each with the number of its neighbours that it stands for.
fn merge<T>(marks: Vec<(Pixel, &T)>, most: usize) -> Vec<(Pixel, &T, usize)> {
    let in_squares_of = |side: i32| {
        let mut squares = BTreeMap::new();
        for &(at @ (x, y), point) in &marks {
            let kept = squares.entry((x / side, y / side));
            kept.and_modify(|(_, _, others)| *others += 1).or_insert((at, point, 0));
        }
        (squares.len() <= most).then(|| squares.into_values().collect())
    };
    (1..).map(|step| step * step).find_map(in_squares_of).expect("one square can hold them all")
}

/// Cuts out the middle of a long name, since specs and paths tend to differ at their ends.
fn shorten(text: &str, most: usize) -> String {
    let symbols = printable(text).chars().collect_vec();
    if symbols.len() <= most {
        return symbols.into_iter().collect();
    }
    let (head, tail) = (&symbols[..most / 2 - 1], &symbols[symbols.len() - most / 2..]);
    head.iter().chain(&['…']).chain(tail).collect()
}
