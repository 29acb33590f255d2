package dev.aragonite.it.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs every benchmark on both engines, then writes the results and their chart. */
@Command(
    name = "benchmark",
    mixinStandardHelpOptions = true,
    description = "Measures Aragonite beside stock Calcite.")
public final class Benchmarks implements Callable<Integer> {
  /** Seconds of warm-up, and seconds for each measured iteration. */
  private record Timing(double warmUp, double iteration) {}

  private record Suite(String name, Timing full, Timing quick) {}

  private static final List<Suite> SUITES =
      List.of(
          new Suite("converter", new Timing(30, 2), new Timing(8, 1)),
          new Suite("dialect", new Timing(18, 1), new Timing(6, 1)),
          new Suite("planner", new Timing(15, 1), new Timing(6, 1)),
          new Suite("jdbc", new Timing(20, 3), new Timing(1, 1)),
          new Suite("small", new Timing(12, 1), new Timing(3, 1)),
          new Suite("builder", new Timing(10, 1), new Timing(4, 1)),
          new Suite("shape", new Timing(6, 0.3), new Timing(0.6, 0.2)));

  @Option(names = "--quick", description = "A rough run of under four minutes.")
  private boolean quick;

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "NAME",
      description = "Run only these: converter, dialect, planner, jdbc, small, builder, shape.")
  private List<String> only = List.of();

  @Option(
      names = "--out",
      paramLabel = "DIRECTORY",
      description = "Where results.json and chart.svg go (default: ${DEFAULT-VALUE}).")
  private Path out = Path.of("target", "benchmarks");

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Benchmarks()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, RunnerException {
    List<Results.Comparison> comparisons = new ArrayList<>();
    for (Suite suite : SUITES) {
      if (only.isEmpty() || only.contains(suite.name())) {
        System.err.println("Measuring " + suite.name() + "...");
        comparisons.addAll(compare(run(suite)));
      }
    }
    Path file = Files.createDirectories(out).resolve("results.json");
    new Results(conditions(), comparisons).write(file);
    Results results = Results.read(file);
    Files.writeString(out.resolve("chart.svg"), Chart.draw(results));
    System.out.println(results.conditions() + "\n\n" + results.table());
    return comparisons.isEmpty() ? 2 : 0;
  }

  private Collection<RunResult> run(Suite suite) throws IOException, RunnerException {
    Timing timing = quick ? suite.quick() : suite.full();
    return new Runner(
            new OptionsBuilder()
                .include("Benchmark\\." + suite.name() + "$")
                // Starting a JVM for each of the many shapes is more than a quick run can afford.
                .forks(quick && suite.name().equals("shape") ? 0 : 1)
                // Stock Calcite overflows a default stack on the larger shapes.
                .jvmArgs("-Xms2g", "-Xmx2g", "-Xss64m", "-XX:+UseParallelGC")
                .warmupIterations(1)
                .warmupTime(seconds(timing.warmUp()))
                .measurementIterations(quick ? 1 : 5)
                .measurementTime(seconds(timing.iteration()))
                .shouldFailOnError(true)
                .output(
                    Files.createDirectories(Path.of("target", "benchmarks"))
                        .resolve(suite.name() + ".log")
                        .toString())
                .build())
        .run();
  }

  private static TimeValue seconds(double seconds) {
    return TimeValue.milliseconds(Math.round(seconds * 1000));
  }

  private static List<Results.Comparison> compare(Collection<RunResult> runs) {
    Map<String, Map<Engine, Results.Cost>> workloads = new LinkedHashMap<>();
    for (RunResult run : runs) {
      workloads
          .computeIfAbsent(workload(run.getParams()), name -> new HashMap<>())
          .put(Engine.valueOf(run.getParams().getParam("engine")), cost(run));
    }
    List<Results.Comparison> comparisons = new ArrayList<>();
    workloads.forEach(
        (name, costs) ->
            comparisons.add(
                new Results.Comparison(
                    name, costs.get(Engine.CALCITE), costs.get(Engine.ARAGONITE))));
    return comparisons;
  }

  private static String workload(BenchmarkParams parameters) {
    if (parameters.getParam("profile") != null) {
      return "dialect, " + parameters.getParam("profile");
    } else if (parameters.getParam("shape") == null) {
      return parameters.getBenchmark().substring(parameters.getBenchmark().lastIndexOf('.') + 1);
    }
    Shape shape = Shape.valueOf(parameters.getParam("shape"));
    return shape.name().toLowerCase(Locale.ROOT).replace('_', ' ')
        + ", "
        + shape.size(Integer.parseInt(parameters.getParam("multiple")));
  }

  /** The median iteration. */
  private static Results.Cost cost(RunResult run) {
    List<IterationResult> iterations =
        new ArrayList<>(run.getAggregatedResult().getIterationResults());
    iterations.sort(Comparator.comparingDouble(Benchmarks::milliseconds));
    IterationResult median = iterations.get(iterations.size() / 2);
    double spread =
        milliseconds(iterations.get(iterations.size() - 1)) / milliseconds(iterations.get(0));
    return new Results.Cost(milliseconds(median), perQuery(median, "bytes") / 1024, spread);
  }

  /** The geometric mean over the queries. */
  private static double milliseconds(IterationResult iteration) {
    return Math.exp(perQuery(iteration, "logNanos")) / 1e6;
  }

  private static double perQuery(IterationResult iteration, String counter) {
    return iteration.getSecondaryResults().get(counter).getScore()
        / iteration.getSecondaryResults().get("queries").getScore();
  }

  private String conditions() {
    return "%s run, %d cores, %s %s, Java %s"
        .formatted(
            quick ? "Quick" : "Full",
            Runtime.getRuntime().availableProcessors(),
            System.getProperty("os.name"),
            System.getProperty("os.arch"),
            System.getProperty("java.version"));
  }
}
