//! The report as a browser shows it.

use serde_json::{Value, json};

use super::Desk;
use super::report::results_with_awkward_names;
use crate::support::{Run, has_tool};

const PROBE: &str = include_str!("../../fixtures/probe.js");

/// Opens a file in headless Chromium, and gives the lines of its console.
fn console_of(desk: &Desk, name: &str, theme: &str) -> Vec<String> {
    let mut chromium = desk.command("chromium");
    chromium
        // CI runs as root, for whom the sandbox does not start.
        .args(["--headless", "--no-sandbox", "--disable-gpu", "--enable-logging=stderr"])
        .args(["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"])
        .arg(format!("--blink-settings=preferredColorScheme={}", u8::from(theme == "light")))
        .arg(format!("--user-data-dir={}", desk.path(theme).display()))
        .args(["--window-size=1280,900", "--dump-dom"])
        .arg(desk.path(name));
    let log = Run::of(&mut chromium, "").exits(0).stderr;
    log.lines().filter(|line| line.contains(":CONSOLE")).map(String::from).collect()
}

#[test]
fn the_page_shows_its_plots_in_light_and_dark_with_no_console_error() {
    if !has_tool("chromium") {
        return;
    }
    let desk = Desk::with(&[("results.jsonl", &results_with_awkward_names())]);
    desk.expect(1, "report --html r.html --svg plots");
    let plots = desk.files("plots").len();
    desk.write("probed.html", format!("{}<script>{PROBE}</script>", desk.read("r.html")));
    for theme in ["light", "dark"] {
        let console = console_of(&desk, "probed.html", theme);
        let [line] = &console[..] else { panic!("only the probe should speak: {console:#?}") };
        let (seen, _) = line.split_once("probe ").unwrap().1.rsplit_once(" end").unwrap();
        let expected = json!({
            "theme": theme, "plots": plots, "visible": plots, "mazes": 1, "injected": 0,
            "fetched": 0, "caption": "<b>&.in: 2 cases, time limit 1.00 s",
        });
        assert_eq!(serde_json::from_str::<Value>(seen).unwrap(), expected);
    }
}
