#![cfg(test)]

mod findings;
mod fixture;
mod folder;
mod html;
mod json;
mod junit;
mod terminal;
