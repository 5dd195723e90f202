package serac.journey.window;

import static serac.app.ui.Messages.tr;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import javafx.scene.input.KeyCode;
import serac.app.ui.Theme;
import serac.core.Failures;

/**
 * Writes a picture of every page and dialog of the demo lake, in both themes. Arguments: the
 * folder, and optionally the names of the scenes to take.
 */
public final class Screenshots {
  /** Steps that start with no sheet open, and end at what is to be seen. */
  private static final Map<String, Consumer<Window>> SCENES = new LinkedHashMap<>();

  static {
    SCENES.put("overview", window -> page(window, "shop.orders", tr("Overview")));
    SCENES.put("data", window -> page(window, "shop.orders", tr("Data")));
    SCENES.put(
        "nested",
        window ->
            page(window, "shop.customers", tr("Data"))
                .click(tr("Rows"))
                .press(KeyCode.END)
                .press(KeyCode.LEFT)
                .press(KeyCode.ENTER));
    SCENES.put("schema", window -> page(window, "shop.customers", tr("Schema")));
    SCENES.put("layout", window -> page(window, "shop.orders", tr("Layout")));
    SCENES.put("history", window -> page(window, "samples.history", tr("History")));
    SCENES.put(
        "compare", window -> page(window, "shop.orders", tr("History")).click(tr("Compare")));
    SCENES.put("files", window -> page(window, "shop.orders", tr("Files")));
    SCENES.put(
        "scan",
        window ->
            page(window, "shop.orders", tr("Scan"))
                .type(
                    tr("Condition"),
                    "order_time BETWEEN TIMESTAMP '2025-10-20' AND TIMESTAMP '2025-11-04'"));
    SCENES.put("schema-dialog", Screenshots::editSchema);
    SCENES.put("review", window -> editSchema(window).click(tr("Review")));
    SCENES.put(
        "partition-dialog",
        window ->
            window
                .goTo("shop.orders")
                .goTo(tr("Edit partitioning…"))
                .click(tr("Add partition field"))
                .choose(tr("Column"), "country"));
    SCENES.put("sort-dialog", window -> window.goTo("shop.orders").goTo(tr("Edit sort order…")));
    SCENES.put(
        "branch-dialog",
        window -> page(window, "samples.history", tr("History")).click(tr("New branch…")));
    SCENES.put("table-dialog", window -> window.goTo(tr("New table…")).click(tr("Add column")));
    SCENES.put(
        "console",
        window ->
            window
                .goTo(tr("New SQL console"))
                .sql(
                    "-- Revenue by country\nSELECT country, count(*) AS orders, sum(amount) AS revenue\nFROM shop.orders\nWHERE order_time >= TIMESTAMP '2025-10-01'\nGROUP BY country ORDER BY revenue DESC"));
    SCENES.put(
        "row-review",
        window ->
            window.goTo(tr("New SQL console")).sql("DELETE FROM shop.orders WHERE amount < 5"));
    SCENES.put(
        "scan-index",
        window -> page(window, "shop.orders", tr("Scan")).type(tr("Condition"), "user_id = 77"));
    SCENES.put(
        "statistics",
        window ->
            page(window, "shop.orders", tr("Statistics")).click(tr("Columns")).click("user_id"));
    SCENES.put(
        "indexes", window -> page(window, "shop.orders", tr("Statistics")).click(tr("Indexes")));
    SCENES.put(
        "puffin",
        window -> page(window, "shop.orders", tr("Statistics")).click(tr("Puffin files")));
    SCENES.put("index-dialog", window -> window.goTo("shop.orders").goTo(tr("New index…")));
    SCENES.put("materialized", window -> window.goTo("shop.by_country"));
    SCENES.put("view", window -> page(window, "shop.daily_revenue", tr("Definition")));
    SCENES.put("view-versions", window -> page(window, "shop.daily_revenue", tr("Versions")));
    SCENES.put("view-lineage", window -> page(window, "shop.by_country", tr("Lineage")));
    SCENES.put(
        "view-dialog",
        window -> page(window, "shop.daily_revenue", tr("Definition")).click(tr("Edit…")));
    SCENES.put("view-access", window -> page(window, "shop.profiles_sales", tr("Access")));
    SCENES.put(
        "authorized-dialog",
        window -> page(window, "shop.profiles_sales", tr("Definition")).click(tr("Edit…")));
    SCENES.put("access-matrix", window -> window.goTo("shop.profiles").goTo(tr("Who sees what…")));
    SCENES.put(
        "connection-dialog",
        window -> window.goTo(tr("Add a connection…")).click(tr("REST catalog")));
    SCENES.put(
        "connection-storage", window -> window.goTo(tr("Add a connection…")).click(tr("Storage")));
    SCENES.put(
        "pyiceberg-dialog",
        window -> window.goTo(tr("Add a connection…")).click(tr("Import from PyIceberg…")));
    SCENES.put("register-dialog", window -> window.goTo(tr("Register a table…")));
    SCENES.put(
        "copy-dialog", window -> window.goTo("shop.orders").goTo(tr("Copy into a catalog…")));
    SCENES.put(
        "health",
        window -> page(window, "samples.rides", tr("Overview")).click(tr("Check every file")));
    SCENES.put("compact-dialog", window -> window.goTo("shop.orders").goTo(tr("Compact…")));
    SCENES.put(
        "compact-review",
        window -> window.goTo("shop.orders").goTo(tr("Compact…")).click(tr("Review")));
    SCENES.put(
        "expire-dialog",
        window ->
            window
                .goTo("samples.history")
                .goTo(tr("Expire snapshots…"))
                .type(tr("Older than, in days"), "0.5"));
    SCENES.put(
        "tune",
        window ->
            page(window, "samples.rides", tr("Tune"))
                .choose(tr("Column"), "rider_id")
                .choose(tr("Transform"), "bucket")
                .click(tr("Estimate")));
    SCENES.put(
        "trial",
        window -> page(window, "samples.rides", tr("Tune")).click(tr("Try on a branch…")).commit());
    SCENES.put(
        "trial-dialog",
        window ->
            page(window, "samples.rides", tr("Tune"))
                .click(tr("Try something else…"))
                .choose(tr("Try"), tr("A sort"))
                .click(tr("Add sort key")));
    SCENES.put("streams", window -> page(window, "streams.accounts", tr("Streams")));
    SCENES.put(
        "stream-dialog",
        window -> page(window, "streams.parcels", tr("Streams")).click(tr("Edit…")));
    SCENES.put(
        "stream-review",
        window -> page(window, "streams.accounts", tr("Streams")).click(tr("Run now…")));
    SCENES.put(
        "stream-interval",
        window ->
            page(window, "streams.parcels", tr("Streams"))
                .click(tr("Keep running…"))
                .click(tr("Start")));
    SCENES.put(
        "row-diff",
        window ->
            page(window, "streams.accounts", tr("Streams"))
                .click(tr("Run now…"))
                .commit()
                .click(tr("What the last run changed")));
    SCENES.put("palette", window -> window.press(KeyCode.CONTROL, KeyCode.K));
  }

  private Screenshots() {}

  public static void main(String[] arguments) throws IOException {
    Path target = Path.of(arguments[0]);
    List<String> wanted =
        arguments.length > 1
            ? List.of(arguments).subList(1, arguments.length)
            : List.copyOf(SCENES.keySet());
    int status = 1;
    try (Window window = new Window(Files.createTempDirectory("serac-screenshots"))) {
      window.resize(Integer.getInteger("width", 1280), Integer.getInteger("height", 800));
      take(window, target, "welcome");
      window.click(tr("Try the demo"));
      for (String name : wanted) {
        SCENES.get(name).accept(window);
        take(window, target, name);
        while (Toolkit.call(window.desk().sheets()::isOpen)) {
          window.click(tr("Close"));
        }
      }
      status = 0;
    } catch (RuntimeException | AssertionError e) {
      System.err.println(Failures.report(e));
    }
    System.exit(status);
  }

  private static void take(Window window, Path target, String name) {
    for (Theme theme : List.of(Theme.DARK, Theme.LIGHT)) {
      window.run(() -> theme.applyTo(window.desk().sheets().getScene()));
      window.screenshot(
          target.resolve(name + "-" + theme.name().toLowerCase(Locale.ROOT) + ".png"));
    }
  }

  private static Window page(Window window, String table, String page) {
    return window.goTo(table).click(page);
  }

  private static Window editSchema(Window window) {
    return window
        .goTo("shop.orders")
        .goTo(tr("Edit schema…"))
        .click(tr("Add column…"))
        .type(tr("Name"), "gift_wrap")
        .type(tr("Type"), "boolean")
        .click(tr("Add"))
        .click("country")
        .type(tr("Name"), "country_code")
        .press(KeyCode.ENTER);
  }
}
