"""The parts of the benchmark, in the order that they run."""

from collections.abc import Callable

from bench.parts import (
    apps,
    browsers,
    bugs,
    control,
    delivery,
    derivation,
    first_pass,
    flows,
    guidance,
    instalments,
    matching,
    memory,
    misfits,
    models,
    oracle_accuracy,
    oracle_speed,
    rate,
    reading,
    scaling,
    shop,
    sizes,
    step,
    transfer,
)
from bench.results import Result
from bench.settings import Settings

PARTS: dict[str, Callable[[Settings], Result]] = {
    "shop": shop.measure,
    "control": control.measure,
    "bugs": bugs.measure,
    "flows": flows.measure,
    "apps": apps.measure,
    "step": step.measure,
    "rate": rate.measure,
    "reading": reading.measure,
    "memory": memory.measure,
    "scaling": scaling.measure,
    "browsers": browsers.measure,
    "sizes": sizes.measure,
    "first-pass": first_pass.measure,
    "models": models.measure,
    "transfer": transfer.measure,
    "guidance": guidance.measure,
    "misfits": misfits.measure,
    "matching": matching.measure,
    "delivery": delivery.measure,
    "derivation": derivation.measure,
    "oracle-accuracy": oracle_accuracy.measure,
    "oracle-speed": oracle_speed.measure,
    "instalments": instalments.measure,
}
