#![cfg(test)]

mod findings;
mod fixture;
mod folder;
mod html;
mod ignored;
mod json;
mod junit;
mod map;
mod survey;
mod terminal;
