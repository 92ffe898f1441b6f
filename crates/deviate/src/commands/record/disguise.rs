//! Has a suite start this program where it means to start a driver.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use deviate_record::webdriver::{Brand, Drivers, StandIn};
use tempfile::TempDir;

use crate::interrupt::interrupt;
use crate::status::{Failure, Status};

const RECORDER_PORT: &str = "DEVIATE_RECORDER_PORT";

fn real_driver_variable(brand: Brand) -> String {
    format!("DEVIATE_REAL_{}", brand.program.to_uppercase())
}

/// Sets what Selenium's clients read. The folder holds the links, and must outlive the suite.
pub fn prepare(suite: &mut Command, drivers: &Drivers, port: u16) -> io::Result<TempDir> {
    let folder = tempfile::Builder::new().prefix("deviate-").tempdir()?;
    let brands: Vec<(Brand, Option<&PathBuf>)> = match drivers {
        Drivers::Running(_) => Brand::ALL.map(|brand| (brand, None)).into(),
        Drivers::Installed(installed) => installed.iter().map(|(brand, path)| (*brand, Some(path))).collect(),
    };
    for (brand, real) in brands {
        let link = folder.path().join(format!("{}{}", brand.program, env::consts::EXE_SUFFIX));
        #[cfg(unix)]
        std::os::unix::fs::symlink(env::current_exe()?, &link)?;
        #[cfg(not(unix))]
        std::fs::copy(env::current_exe()?, &link)?;
        suite.env(brand.variable, link);
        if let Some(real) = real {
            suite.env(real_driver_variable(brand), std::path::absolute(real)?);
        }
    }
    let usual = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([folder.path().to_owned()].into_iter().chain(env::split_paths(&usual)));
    suite.env("PATH", path.map_err(io::Error::other)?).env(RECORDER_PORT, port.to_string());
    suite.env("SELENIUM_REMOTE_URL", format!("http://127.0.0.1:{port}"));
    Ok(folder)
}

/// Does a driver's work, if this program was started as one.
pub fn stand_in() -> Option<Result<Status, Failure>> {
    let recorder: u16 = env::var(RECORDER_PORT).ok()?.parse().ok()?;
    let mut words = env::args_os();
    let called = PathBuf::from(words.next()?);
    let brand = Brand::ALL.into_iter().find(|brand| called.file_stem().is_some_and(|stem| stem == brand.program))?;
    let real = env::var_os(real_driver_variable(brand)).map(PathBuf::from);
    let outcome = serve(real.as_deref(), recorder, &words.collect::<Vec<_>>());
    Some(outcome.map_err(|error| Failure::could_not_run(format!("can't stand in for {}: {error}", brand.program))))
}

fn serve(real: Option<&Path>, recorder: u16, arguments: &[OsString]) -> io::Result<Status> {
    let Some(stand_in) = StandIn::called_with(arguments) else {
        let real = real.ok_or_else(|| io::Error::other("it was given no --port"))?;
        let has_worked = Command::new(real).args(arguments).status()?.success();
        return Ok(if has_worked { Status::NothingWrong } else { Status::CouldNotRun });
    };
    stand_in.run(real, recorder, env::var("PYTEST_CURRENT_TEST").ok().as_deref(), &interrupt())?;
    Ok(Status::NothingWrong)
}
