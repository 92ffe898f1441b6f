//! Finds the drivers that the suite's commands go on to.

use std::env;
use std::net::TcpStream;
use std::time::Duration;

use deviate_record::webdriver::{Brand, Drivers};
use url::Url;

use crate::input::address;
use crate::status::Failure;

const LONGEST_CONNECTING: Duration = Duration::from_secs(10);

pub fn find(setting: Option<&str>, own_port: u16) -> Result<Drivers, Failure> {
    let named = match setting {
        Some(setting) if setting.contains("://") => return running(setting, own_port),
        Some(setting) => Some(which::which(setting).map_err(|_| {
            let fix = "give a driver's path, or the address of a running one, such as http://localhost:9515";
            Failure::bad_input(format!("there is no program at `{setting}`"), fix)
        })?),
        None => None,
    };
    let named = named.map(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        (Brand::ALL.into_iter().find(|brand| name.contains(brand.program)).unwrap_or(Brand::ALL[0]), path)
    });
    let others = Brand::ALL.into_iter().filter(|brand| named.as_ref().is_none_or(|(named, _)| named != brand));
    let found = others.filter_map(|brand| {
        let stated = env::var_os(brand.variable).filter(|path| !path.is_empty());
        Some((brand, which::which(stated.unwrap_or(brand.program.into())).ok()?))
    });
    let installed: Vec<_> = named.clone().into_iter().chain(found).collect();
    if installed.is_empty() {
        return Err(Failure::could_not_run(
            "there is no chromedriver, geckodriver or msedgedriver on PATH\n\
            help: install one (on Debian: sudo apt-get install chromium-driver), or name one with --driver. \
            Selenium keeps those that it has downloaded under ~/.cache/selenium",
        ));
    }
    Ok(Drivers::Installed(installed))
}

fn running(setting: &str, own_port: u16) -> Result<Drivers, Failure> {
    let url: Url = address::parse(setting).map_err(|fix| Failure::bad_input("--driver is not an address", fix))?;
    let places = url.socket_addrs(|| None).unwrap_or_default();
    if places.iter().any(|place| place.ip().is_loopback() && place.port() == own_port) {
        return Err(Failure::bad_input("--driver names the recorder's own port", "give --webdriver another port"));
    }
    if !places.iter().any(|place| TcpStream::connect_timeout(place, LONGEST_CONNECTING).is_ok()) {
        let origin = url.origin().ascii_serialization();
        return Err(Failure::could_not_run(format!(
            "nothing answers at {origin}\nhelp: start the driver or the grid first, or leave --driver out"
        )));
    }
    Ok(Drivers::Running(url.into()))
}
