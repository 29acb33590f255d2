package dev.aragonite.lineage;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.aragonite.explain.Graph;
import dev.aragonite.expression.UniqueNames;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apiguardian.api.API;

/** Writes lineage as text, as OpenLineage's column-lineage facet, or as a graph. */
@API(status = API.Status.STABLE)
public final class LineageFormats {
  private static final String SCHEMA_URL =
      "https://openlineage.io/spec/facets/1-2-0/ColumnLineageDatasetFacet.json#/$defs/ColumnLineageDatasetFacet";
  private static final String PRODUCER = "urn:maven:dev.aragonite:aragonite";

  private LineageFormats() {}

  public static String text(Lineage lineage) {
    StringBuilder out = new StringBuilder();
    for (Lineage.Column column : lineage.columns()) {
      List<SourceColumn> direct = column.sources().direct();
      out.append(column.name())
          .append(" <- ")
          .append(direct.isEmpty() ? "(no column)" : joined(direct))
          .append('\n');
      appendIndirect(out, "  ", column.sources());
    }
    appendIndirect(out, "", lineage.rows());
    return out.toString();
  }

  private static void appendIndirect(StringBuilder out, String indent, Sources sources) {
    for (Use use : Use.values()) {
      List<SourceColumn> columns =
          sources.uses().entrySet().stream()
              .filter(source -> source.getValue().contains(use))
              .map(Map.Entry::getKey)
              .toList();
      if (!use.isDirect() && !columns.isEmpty()) {
        out.append(indent).append(wordFor(use)).append(": ").append(joined(columns)).append('\n');
      }
    }
  }

  static String wordFor(Use use) {
    return use.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  private static String joined(List<SourceColumn> columns) {
    return columns.stream().map(SourceColumn::toString).collect(Collectors.joining(", "));
  }

  /**
   * The facet, on one line. Its fields are keyed by name, so a repeated name gets a number.
   *
   * @param namespace OpenLineage's name for where the tables are
   */
  public static String openLineage(Lineage lineage, String namespace) {
    return facet(lineage, namespace).toString();
  }

  /** The facet, with the place of its statement. */
  public static String openLineage(Lineage lineage, String namespace, String file, int line) {
    return facet(lineage, namespace).put("file", file).put("line", line).toString();
  }

  private static ObjectNode facet(Lineage lineage, String namespace) {
    ObjectNode facet =
        JsonNodeFactory.instance
            .objectNode()
            .put("_producer", PRODUCER)
            .put("_schemaURL", SCHEMA_URL);
    ObjectNode fields = facet.putObject("fields");
    UniqueNames names = new UniqueNames();
    for (Lineage.Column column : lineage.columns()) {
      addInputs(
          fields.putObject(names.take(column.name())).putArray("inputFields"),
          column.sources(),
          namespace);
    }
    addInputs(facet.putArray("dataset"), lineage.rows(), namespace);
    return facet.put(
        "output", lineage.output() == null ? null : String.join(".", lineage.output()));
  }

  private static void addInputs(ArrayNode inputs, Sources sources, String namespace) {
    sources
        .uses()
        .forEach(
            (column, uses) ->
                addTransformations(
                    inputs
                        .addObject()
                        .put("namespace", namespace)
                        .put("name", column.tableName())
                        .put("field", column.column()),
                    uses));
  }

  static void addTransformations(ObjectNode input, Set<Use> uses) {
    ArrayNode transformations = input.putArray("transformations");
    for (Use use : uses) {
      transformations
          .addObject()
          .put("type", use.isDirect() ? "DIRECT" : "INDIRECT")
          .put("subtype", use.name());
    }
  }

  /** Solid arrows for what a column is computed from, dashed ones for the other uses. */
  public static Graph graph(Lineage lineage) {
    Graph graph = new Graph(true);
    Map<SourceColumn, Integer> nodes = new HashMap<>();
    lineage.columns().forEach(column -> addArrows(graph, nodes, column.name(), column.sources()));
    if (!lineage.rows().uses().isEmpty()) {
      addArrows(graph, nodes, "(rows)", lineage.rows());
    }
    return graph;
  }

  private static void addArrows(
      Graph graph, Map<SourceColumn, Integer> nodes, String label, Sources sources) {
    int target = graph.node(label);
    sources
        .uses()
        .forEach(
            (column, uses) ->
                graph.edge(
                    nodes.computeIfAbsent(column, unused -> graph.node(column.toString())),
                    target,
                    uses.stream().anyMatch(Use::isDirect)
                        ? null
                        : uses.stream()
                            .map(LineageFormats::wordFor)
                            .collect(Collectors.joining(", "))));
  }
}
