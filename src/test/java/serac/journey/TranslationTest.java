package serac.journey;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreeScanner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.ResourceBundle;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import serac.core.table.history.Retention;
import serac.core.text.Units;
import serac.journey.cli.Serac;

/** Holds the Chinese bundle to the calls of {@code tr} and {@code Units.count} in the source. */
class TranslationTest {
  private static final Pattern SPECIFIER =
      Pattern.compile("%(?:(\\d+)\\$)?([-#+,.\\d]*[a-zA-Z%]|)");
  private static final Pattern NOUN = Pattern.compile("\"([a-z ]+)\"");
  private static final ResourceBundle CHINESE =
      ResourceBundle.getBundle("serac.messages", Locale.SIMPLIFIED_CHINESE);
  private static final Calls CALLS = new Calls();

  @BeforeAll
  static void parseTheSource() throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    Path checkout = Path.of(System.getProperty("serac.checkout"));
    try (Stream<Path> core = Files.walk(checkout.resolve("table-core/src/main/java"));
        Stream<Path> app = Files.walk(checkout.resolve("app/src/main/java"));
        StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8)) {
      List<Path> sources =
          Stream.concat(core, app).filter(file -> file.toString().endsWith(".java")).toList();
      JavacTask task =
          (JavacTask)
              compiler.getTask(
                  null, files, null, null, null, files.getJavaFileObjectsFromPaths(sources));
      for (CompilationUnitTree unit : task.parse()) {
        CALLS.scan(unit, unit.getSourceFile().getName());
      }
    }
  }

  @Test
  void trIsGivenALiteralAndAsManyArgumentsAsThatTakes() {
    assertThat(CALLS.others).isEmpty();
  }

  @Test
  void everyLiteralIsTranslated() {
    assertThat(
            CALLS.literals.stream()
                .filter(
                    english ->
                        !CHINESE.containsKey(english) || CHINESE.getString(english).isBlank())
                .map(english -> "\n" + english.replaceAll("[ :=#!]", "\\\\$0") + " = "))
        .as("lines to add to messages_zh.properties")
        .isEmpty();
  }

  @Test
  void everyTranslationIsUsed() {
    assertThat(CHINESE.keySet().stream().filter(english -> !CALLS.literals.contains(english)))
        .as("lines to take out of messages_zh.properties")
        .isEmpty();
  }

  @Test
  void translationsKeepTheirArguments() {
    for (String english : CHINESE.keySet()) {
      assertThat(arguments(CHINESE.getString(english))).as(english).isEqualTo(arguments(english));
    }
  }

  @Test
  void theCoreFollowsTheLocaleAndTheCommandLineDoesNot(@TempDir Path folder) {
    Locale usual = Locale.getDefault();
    Locale.setDefault(Locale.SIMPLIFIED_CHINESE);
    try {
      assertThat(Units.count(1, "data file")).isEqualTo("1 个数据文件");
      assertThat(Retention.DEFAULT.describe()).isEqualTo("默认保留策略");
      assertThat(new Serac(folder).run("tables", folder.resolve("none.db")).failure())
          .contains("does not exist");
    } finally {
      Locale.setDefault(usual);
    }
  }

  /** Each argument's position and conversion, such as {@code 2$d}. A stray % counts as one. */
  private static Set<String> arguments(String format) {
    Set<String> arguments = new TreeSet<>();
    int next = 1;
    for (MatchResult specifier : SPECIFIER.matcher(format).results().toList()) {
      if (!specifier.group(2).matches("[%n]")) {
        int position = specifier.group(1) == null ? next++ : Integer.parseInt(specifier.group(1));
        arguments.add(position + "$" + specifier.group(2));
      }
    }
    return arguments;
  }

  /** The parser has already joined literals that have a plus between them. */
  private static final class Calls extends TreeScanner<Void, String> {
    final Set<String> literals = new TreeSet<>();
    final List<String> others = new ArrayList<>();

    @Override
    public Void visitMethodInvocation(MethodInvocationTree call, String file) {
      if (call.getMethodSelect().toString().matches("(.*\\.)?tr")) {
        if (call.getArguments().get(0) instanceof LiteralTree literal
            && literal.getValue() instanceof String english
            && (call.getArguments().size() == 1
                || call.getArguments().size() == 1 + arguments(english).size())) {
          literals.add(english);
        } else {
          others.add(file + ": " + call);
        }
      }
      if (call.getMethodSelect().toString().equals("Units.count")
          && call.getArguments().size() == 2) {
        NOUN.matcher(call.getArguments().get(1).toString())
            .results()
            .forEach(noun -> literals.add("%s " + noun.group(1) + "s"));
      }
      return super.visitMethodInvocation(call, file);
    }

    @Override
    public Void visitMemberReference(MemberReferenceTree reference, String file) {
      if (reference.getName().contentEquals("tr")) {
        others.add(file + ": " + reference);
      }
      return super.visitMemberReference(reference, file);
    }
  }
}
