"""The commands that look after a ledger's bytes: `verify` and `repair`."""

from pathlib import Path

import click

from ledger import integrity, logfile
from ledger.campaign import Ledger
from ledger.cli import shared
from ledger.cli.output import print_json, say, warn
from ledger.frames import Log, is_log
from projections.phrases import counted
from schemas.errors import DamageError, InputError


@click.command("verify")
@shared.ledger_argument
@click.option("--head", metavar="FINGERPRINT", help="One kept from earlier, which must be in it.")
@shared.json_option
def verify_command(path: Path, head: str | None, as_json: bool) -> None:
    """Check that no byte of a ledger has changed. Exits with 4 if one has.

    \b
    Example:
      turnledger verify game.ledger --head 9f2c41d07be3a655
    """
    with logfile.locked(path, write=False) as file:
        data = logfile.read_all(file, path)
    if not is_log(data):
        _verify_save(path, head, as_json)
        return
    log = Log.parse(data, str(path))
    covered = None if head is None else integrity.find_head(log, head)
    error = integrity.damage_error(path, log) if log.damage else None
    if error is None and head is not None and covered is None:
        error = DamageError(
            f"{path} never had that fingerprint: its end was cut off, its past was rewritten, "
            "or it is another campaign."
        )
    if as_json:
        print_json(
            {
                "ok": error is None,
                "head": None if log.damage else log.head.hex(),
                "events": len(log.events),
                "batches": len(log.heads),
                "torn_bytes": log.torn_bytes,
                "damaged_at": log.size if log.damage else None,
                "head_covers_event": covered,
            }
        )
    if error:
        raise error
    if log.torn_bytes:
        warn(shared.torn_tail_warning(path, log.torn_bytes))
    if not as_json:
        _print_sound(path, log, covered)


def _print_sound(path: Path, log: Log, covered: int | None) -> None:
    batches = counted(len(log.heads), "batch", "batches")
    say(f"{path} is sound up to {integrity.last_good_turn(log)}, in {batches}.", bold=True)
    say(f"Fingerprint: {log.head.hex()}")
    if covered is None:
        say(integrity.CHAIN_LIMIT)
    elif later := len(log.events) - 1 - covered:
        say(f"The fingerprint given vouches for all but the last {counted(later, 'event')}.")
    else:
        say("The fingerprint given vouches for all of it.")


def _verify_save(path: Path, head: str | None, as_json: bool) -> None:
    ledger = Ledger.open(path)
    if head is not None:
        raise InputError(f"{path} is a TripleA save, and only a ledger has a fingerprint.")
    if as_json:
        print_json({"ok": True, "head": None, "events": len(ledger)})
    else:
        say(f"{path} is a readable TripleA save. A save has no hash chain: anyone can rewrite it.")
        say(f"To see whether its history explains its board, run: turnledger audit {path}")


@click.command("repair")
@shared.ledger_argument
@click.option("--cut-damage", is_flag=True, help="Also cut at damage, with every turn after it.")
def repair_command(path: Path, cut_damage: bool) -> None:
    """Take a half-written batch off a ledger's end. What is removed is kept in a side file.

    \b
    Example:
      turnledger repair game.ledger
    """
    done = integrity.repair(path, cut_damage)
    if done.side_file is None:
        say(f"{path} needs no repair.")
        return
    say(f"Moved {counted(done.removed_bytes, 'byte')} to {done.side_file}.")
    say(f"{path} now ends with {integrity.last_good_turn(done.log)}. Record any later turn again.")
