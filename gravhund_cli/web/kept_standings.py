"""The served folder's standings, worked out once for as long as the folder stays as it is."""

from threading import Lock

from gravhund_cli.log.finder import unfetched_in
from gravhund_cli.season.counted_games import Period, read_season
from gravhund_cli.season.dice import Die, dice_of
from gravhund_cli.season.standings import Standings, standings_of
from gravhund_cli.season.two_players import told_apart_in
from gravhund_cli.web.folder import Contents, Folder

_MOST_PERIODS = 16


class KeptStandings:
    """Remembers the standings of the periods that were last asked for."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._lock = Lock()  # a second tap waits for the first one's result
        self._contents: Contents | None = None
        self._other_files: object = None
        self._by_period: dict[Period, tuple[Standings, list[Die]]] = {}

    def of(self, contents: Contents, period: Period) -> tuple[Standings, list[Die]]:
        """Returns the standings and the dice for a period, given what the folder now holds."""
        root = str(self._folder.root)
        unfetched = unfetched_in(root)
        other_files = unfetched, told_apart_in([root]), self._folder.discarded()
        with self._lock:
            # The folder gives the very same contents until a log changes.
            has_changed = contents is not self._contents or other_files != self._other_files
            if has_changed or len(self._by_period) > _MOST_PERIODS:
                self._contents, self._other_files, self._by_period = contents, other_files, {}
            if period not in self._by_period:
                season = read_season(sorted(contents.games), period, in_process=True, folder=root)
                season = season.with_missing(unfetched)
                self._by_period[period] = standings_of(season, in_process=True), dice_of(season)
            return self._by_period[period]
