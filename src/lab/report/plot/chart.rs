//! Draws one plot as SVG. plotters lays out the axes. The marks are added here, since it can give
//! them neither hover labels nor colours that follow the reader's theme.

use std::collections::BTreeMap;

use itertools::Itertools;
use maud::{Markup, PreEscaped, html};
use plotters::prelude::*;

use super::axis::Axis;
use super::style::Style;
use crate::lab::report::shorten;

const WIDTH: i32 = 560;
const HEIGHT: i32 = 420;
const LEGEND_LINE: i32 = 18;
/// The symbols of text that fit across the picture, in a wide font such as DejaVu Sans.
const SYMBOLS_ACROSS: usize = 76;
/// Past this many marks, neighbours are merged, so that a page of any number of runs stays light.
const MOST_MARKS: usize = 1200;
const HOLLOW_KEY: &str = "hollow: a NO from the encoder, which left the solver no work";

type Pixel = (i32, i32);
pub(super) type Point = (f64, f64);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Weight {
    /// Shown only under the pointer.
    Unseen,
    Faint,
    Full,
}

pub(super) struct Mark<T> {
    pub at: Point,
    /// The heights between which a bar is drawn through it.
    pub spread: Option<[f64; 2]>,
    pub weight: Weight,
    pub is_hollow: bool,
    /// What the mark stands for.
    pub subject: T,
}

impl<T> Mark<T> {
    pub fn new(at: Point, subject: T) -> Self {
        Self { at, spread: None, weight: Weight::Full, is_hollow: false, subject }
    }
}

pub(super) struct Series<T> {
    /// Its name in the legend.
    pub name: String,
    /// The virtual best has none, and is drawn as a pale band.
    pub style: Option<Style>,
    pub marks: Vec<Mark<T>>,
    pub line: Vec<Point>,
}

pub(super) struct Chart<T> {
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    pub has_diagonal: bool,
    pub series: Vec<Series<T>>,
}

impl<T> Chart<T> {
    /// A stand-alone image, in which `label` names a mark when the pointer is over it.
    pub fn svg(&self, label: impl Fn(&T) -> String) -> String {
        let mut frame = String::new();
        let overlay = self.draw(&mut frame, label);
        let (legend, bottom) = self.legend();
        html! {
            svg.plot xmlns="http://www.w3.org/2000/svg" width=(WIDTH) height=(bottom)
                viewBox={ "0 0 " (WIDTH) " " (bottom) } role="img" aria-label=(shorten(&self.title, 200)) {
                style { (PreEscaped(include_str!("chart.css"))) }
                rect.paper width="100%" height="100%" {}
                text.title x=(WIDTH / 2) y="22" { (shorten(&self.title, 60)) }
                g.frame { (PreEscaped(frame)) }
                (overlay)
                (legend)
            }
        }
        .into_string()
    }

    /// Writes the axes to `frame`, and returns what goes on top of them.
    fn draw(&self, frame: &mut String, label: impl Fn(&T) -> String) -> Markup {
        let area =
            SVGBackend::with_string(frame, (WIDTH as u32, HEIGHT as u32)).into_drawing_area();
        let mut axes = ChartBuilder::on(&area)
            .margin_top(38)
            .margin_right(26)
            .margin_left(10)
            .margin_bottom(6)
            .x_label_area_size(44)
            .y_label_area_size(74)
            .build_cartesian_2d(self.x.clone(), self.y.clone())
            .expect("drawing to a string cannot fail");
        axes.configure_mesh()
            .label_style(("sans-serif", 15))
            .x_desc(shorten(&self.x.label, 62))
            .y_desc(shorten(&self.y.label, 50))
            .x_label_formatter(&|&value| self.x.tick(value))
            .y_label_formatter(&|&value| self.y.tick(value))
            .draw()
            .expect("drawing to a string cannot fail");
        let place = |at: Point| axes.backend_coord(&at);
        let most = (MOST_MARKS / self.series.len().max(1)).max(50);
        html! {
            (self.guides(place))
            @for series in self.series.iter().filter(|series| series.line.len() > 1) {
                (series.group(series.polyline(series.line.iter().copied().map(place))))
            }
            @for series in &self.series {
                (series.group(html! {
                    @for (at, mark, others) in merge(&series.marks, place, most) {
                        @if let Some([low, high]) = mark.spread.map(|ends| ends.map(|y| place((mark.at.0, y)).1)) {
                            path.spread d={ "M" (at.0 - 3) " " (low) "h6m-3 0V" (high) "m-3 0h6" } {}
                        }
                        (series.mark(at, mark, others, &label(&mark.subject)))
                    }
                }))
            }
        }
    }

    fn guides(&self, place: impl Fn(Point) -> Pixel) -> Markup {
        let (left, bottom) = place((self.x.least, self.y.least));
        let (right, top) = place((self.x.most, self.y.most));
        let line = |x, y| html! { path.guide d={ "M" (x) " " (y) "L" (right) " " (top) } {} };
        let limit = |axis: &Axis, along: fn(Point) -> f64| {
            let mut marks = self.series.iter().flat_map(|series| &series.marks);
            let has_unsolved = marks.any(|mark| along(mark.at) >= axis.most);
            let unsolved = if has_unsolved { " (marks here are unsolved)" } else { "" };
            format!("time limit, {}{unsolved}", axis.tick(axis.most))
        };
        html! {
            @if self.has_diagonal { (line(left, bottom)) }
            @if self.y.ends_at_limit {
                (line(left, top))
                text x=(left) y=(top - 11) { (limit(&self.y, |at| at.1)) }
            }
            @if self.x.ends_at_limit {
                (line(right, bottom))
                text transform={ "translate(" (right + 20) " " (bottom) ") rotate(-90)" } { (limit(&self.x, |at| at.0)) }
            }
        }
    }

    /// The legend, and where the picture ends below it.
    fn legend(&self) -> (Markup, i32) {
        let longest = self.series.iter().map(|series| series.name.chars().count()).max();
        let columns = (SYMBOLS_ACROSS / (longest.unwrap_or(0) + 7)).max(1);
        let lines = self.series.len().div_ceil(columns);
        let has_hollow = self.series.iter().flat_map(|one| &one.marks).any(|mark| mark.is_hollow);
        let y = |line: usize| HEIGHT + 8 + line as i32 * LEGEND_LINE;
        let entry = |line, column: usize, sample: Markup, name: &str| {
            let x = 20 + column as i32 * (WIDTH - 30) / columns as i32;
            html! {
                g transform={ "translate(" (x + 16) " " (y(line)) ")" } {
                    (sample) text x="22" y="4" { (shorten(name, SYMBOLS_ACROSS - 8)) }
                }
            }
        };
        let legend = html! {
            @for (index, series) in self.series.iter().enumerate() {
                (entry(index / columns, index % columns, series.sample(), &series.name))
            }
            @if has_hollow {
                (entry(lines, 0, html! { path.mark.hollow d=(Style(0).shape()) {} }, HOLLOW_KEY))
            }
        };
        (legend, y(lines + usize::from(has_hollow)))
    }
}

impl<T> Series<T> {
    fn group(&self, content: Markup) -> Markup {
        let class = self.style.map_or("band".into(), Style::colour_class);
        html! { g.series.(class) color=[self.style.and_then(Style::own_colour)] { (content) } }
    }

    fn polyline(&self, pixels: impl Iterator<Item = Pixel>) -> Markup {
        let points = pixels.dedup().map(|(x, y)| format!("{x},{y}")).join(" ");
        html! { polyline points=(points) stroke-dasharray=[self.style.map(Style::dashes)] {} }
    }

    fn sample(&self) -> Markup {
        self.group(html! {
            @if !self.line.is_empty() { (self.polyline([(-16, 0), (16, 0)].into_iter())) }
            @if let Some(style) = self.style { path.mark d=(style.shape()) {} }
        })
    }

    fn mark(&self, (x, y): Pixel, mark: &Mark<T>, others: usize, label: &str) -> Markup {
        // Where no line shows the trend, a mark that stands for many is larger.
        let growth = if self.line.is_empty() { (others + 1).ilog(3).min(5) } else { 0 };
        let tenths = if mark.weight == Weight::Faint { 7 } else { 10 + 3 * growth };
        html! {
            path.mark.hollow[mark.is_hollow].faint[mark.weight == Weight::Faint]
                .unseen[mark.weight == Weight::Unseen] d=(self.style.unwrap_or(Style(0)).shape())
                transform={ "translate(" (x) " " (y) ") scale(" (f64::from(tenths) / 10.0) ")" } {
                title { (label) @if others > 0 { "\nand " (others) " more here" } }
            }
        }
    }
}

/// At most `most` of the marks, each with the number of like neighbours that it stands for.
fn merge<T>(
    marks: &[Mark<T>],
    place: impl Fn(Point) -> Pixel,
    most: usize,
) -> Vec<(Pixel, &Mark<T>, usize)> {
    let pixels = marks.iter().map(|mark| place(mark.at)).collect_vec();
    let in_squares_of = |side: i32| {
        let mut squares = BTreeMap::new();
        for (&at @ (x, y), mark) in pixels.iter().zip(marks) {
            let kept = squares.entry((mark.weight, mark.is_hollow, x / side, y / side));
            kept.and_modify(|(_, _, others)| *others += 1).or_insert((at, mark, 0));
        }
        (squares.len() <= most).then(|| squares.into_values().collect())
    };
    (1..).map(|step| step * step).find_map(in_squares_of).expect("one square can hold them all")
}
