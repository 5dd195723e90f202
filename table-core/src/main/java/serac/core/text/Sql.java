package serac.core.text;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Quoting, so that other people's names and values stay text inside SQL. */
public final class Sql {
  private static final Pattern PLAIN = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  /** DuckDB's reserved words, and those that it or Spark would misread as a column. */
  private static final Set<String> RESERVED =
      Set.of(
          """
          all analyse analyze and anti any array as asc asof asymmetric at authorization between \
          binary both by case cast check collate collation column concurrently constraint create \
          cross current_date current_time current_timestamp current_user default deferrable desc \
          describe distinct do else end except exists false fetch for foreign freeze from full \
          glob grant group having ilike in initially inner intersect interval into is isnull join \
          lambda lateral leading left like limit natural not notnull null offset on only or order \
          outer overlaps pivot pivot_longer pivot_wider placing positional primary qualify \
          references returning right select semi show similar some summarize symmetric table \
          tablesample then to trailing true union unique unpack unpivot user using variadic \
          verbose when where window with"""
              .split(" "));

  private Sql() {}

  /** A name as people would write it: quoted only when it has to be. */
  public static String name(String name) {
    return isPlain(name) ? name : quotedName(name);
  }

  /** A dotted path of names, each quoted only when it has to be. */
  public static String path(List<String> names) {
    return names.stream().map(Sql::name).collect(Collectors.joining("."));
  }

  public static String quotedName(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  public static String string(String text) {
    return '\'' + text.replace("'", "''") + '\'';
  }

  /** Whether the name needs no quotes. */
  public static boolean isPlain(String name) {
    return PLAIN.matcher(name).matches() && !isReserved(name);
  }

  public static boolean isReserved(String word) {
    return RESERVED.contains(word.toLowerCase(Locale.ROOT));
  }
}
