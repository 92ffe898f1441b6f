#![cfg(test)]

mod findings;
mod fixture;
mod folder;
mod healing;
mod html;
mod ignored;
mod json;
mod junit;
mod learning;
mod map;
mod survey;
mod terminal;
mod transfer;
