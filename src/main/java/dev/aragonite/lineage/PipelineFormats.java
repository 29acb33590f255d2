package dev.aragonite.lineage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.Resources;
import dev.aragonite.explain.Graph;
import dev.aragonite.lineage.Pipeline.Link;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes the links of a {@link Pipeline}. */
public final class PipelineFormats {
  private PipelineFormats() {}

  public static String text(List<Link> links) {
    return links.stream()
        .map(
            link ->
                "%s <- %s (%s; %s)\n".formatted(link.to(), link.from(), words(link), link.place()))
        .collect(Collectors.joining());
  }

  /** One object a line. */
  public static String json(List<Link> links) {
    StringBuilder out = new StringBuilder();
    for (Link link : links) {
      ObjectNode line = JsonNodeFactory.instance.objectNode();
      line.putObject("from")
          .put("name", link.from().tableName())
          .put("field", link.from().column());
      line.putObject("to").put("name", link.to().tableName()).put("field", link.to().column());
      LineageFormats.addTransformations(line, link.uses());
      out.append(line.put("place", link.place())).append('\n');
    }
    return out.toString();
  }

  /** Solid arrows for what a column is computed from, dashed ones for the other uses. */
  public static Graph graph(List<Link> links) {
    Graph graph = new Graph(true);
    Map<SourceColumn, Integer> nodes = new HashMap<>();
    Function<SourceColumn, Integer> newNode = column -> graph.node(column.toString());
    for (Link link : links) {
      int from = nodes.computeIfAbsent(link.from(), newNode);
      graph.edge(
          from, nodes.computeIfAbsent(link.to(), newNode), link.isDirect() ? null : words(link));
    }
    return graph;
  }

  /**
   * A page that needs no other file, on which a click on a column shows its paths.
   *
   * @param columns those to show even if no link has them
   */
  public static String page(Collection<SourceColumn> columns, List<Link> links) {
    ObjectNode data = JsonNodeFactory.instance.objectNode();
    Map<SourceColumn, Integer> numbers = new LinkedHashMap<>();
    Function<SourceColumn, Integer> number =
        column -> numbers.computeIfAbsent(column, unused -> numbers.size());
    columns.forEach(column -> numbers.putIfAbsent(column, numbers.size()));
    ArrayNode arrows = data.putArray("links");
    for (Link link : links) {
      arrows
          .addArray()
          .add(number.apply(link.from()))
          .add(number.apply(link.to()))
          .add(link.isDirect())
          .add(words(link))
          .add(link.place());
    }
    ArrayNode names = data.putArray("columns");
    numbers
        .keySet()
        .forEach(column -> names.addArray().add(column.tableName()).add(column.column()));
    try {
      // Without a "<", no name can end the script element that holds the data.
      return Resources.toString(Resources.getResource(PipelineFormats.class, "page.html"), UTF_8)
          .replace("/*DATA*/", data.toString().replace("<", "\\u003c"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String words(Link link) {
    return link.uses().stream().map(LineageFormats::wordFor).collect(Collectors.joining(", "));
  }
}
