//! `querent workbench`.

use std::path::PathBuf;

use querent_desk::Desk;
use querent_engine::Error;
use querent_workbench::Page;

use crate::output::{Output, Style, tell};
use crate::progress::interruption;

#[derive(clap::Args)]
pub struct Arguments {
    /// Where the work is kept. It is made if it is not there
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// Listen on this port [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

pub fn workbench(Arguments { folder, port }: Arguments, style: Style) -> Result<Output, Error> {
    let desk = Desk::open(&folder)?;
    let page = Page::new(port.unwrap_or(0))?;
    let interrupted = interruption();
    tell(format_args!("Open {}", page.address()));
    tell("Your work is saved as you go. Press Ctrl-C here when you are done.");
    page.host(desk, &interrupted)?;
    let text = format!("Your work is in {}.", folder.display());
    Ok(style.either(serde_json::json!({"folder": folder.display().to_string()}), text, 0))
}
