//! Carries a flow to another app, or across a redesign.
