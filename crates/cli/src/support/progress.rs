//! Progress on stderr. It is drawn only on a terminal, and erased when it is dropped.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

/// A bar that fills as `budget` passes, or a spinner without one. It redraws itself; say what is
/// going on with `set_message`.
pub fn timer(budget: Option<Duration>) -> ProgressBar {
    const WIDTH: usize = 20;
    let gauge = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let share = budget.map_or(0.0, |budget| state.elapsed().div_duration_f64(budget));
        let filled = "#".repeat((share.min(1.0) * WIDTH as f64) as usize);
        let _ = write!(out, "[{filled:-<WIDTH$}]");
    };
    let template = match budget {
        Some(_) => "{gauge} {elapsed} {wide_msg}",
        None => "{spinner} {elapsed} {wide_msg}",
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = ProgressBar::new_spinner()
        .with_style(style.with_key("gauge", gauge))
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
}
