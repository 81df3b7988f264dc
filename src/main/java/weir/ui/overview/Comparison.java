package weir.ui.overview;

/** The earlier time that is drawn faintly behind the charts. */
enum Comparison {
    NONE(0, "No comparison"),
    YESTERDAY(1, "The day before"),
    LAST_WEEK(7, "The week before");

    final int days;
    final String title;

    Comparison(int days, String title) {
        this.days = days;
        this.title = title;
    }
}
