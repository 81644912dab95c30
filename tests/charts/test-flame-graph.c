#include "model/ballast-trial-builder-private.h"
#include "support/testing.h"

/* With a total of 100, a unit of cost is 10 pixels. */
#define WIDTH 1000
#define SUM (&(BallastMeasure){ 0, BALLAST_STATISTIC_SUM })

static const char program[] = "main 10\n"
                              "main;solve 20\n"
                              "main;solve;dot 40\n"
                              "main;write 25\n"
                              "main;write;dot 5\n";

static BallastFlameGraph *
make_graph (BallastTrial *trial, BallastViewKind kind, const BallastMeasure *measure)
{
  g_autoptr (BallastTrial) owned = trial;
  g_autoptr (BallastView) view = ballast_view_new (trial, kind, NULL);

  return ballast_flame_graph_new (view, measure);
}

static BallastFlameGraph *
graph_of_stacks (const char *stacks, BallastViewKind kind)
{
  return make_graph (testing_trial_from_stacks (stacks, 0), kind, SUM);
}

static cairo_rectangle_int_t
get_box (BallastFlameGraph *graph, guint row)
{
  cairo_rectangle_int_t box = { 0 };

  g_assert_true (ballast_flame_graph_get_box (graph, WIDTH, row, &box));
  return box;
}

static guint
find_row (BallastFlameGraph *graph, const char *name)
{
  BallastView *view = ballast_flame_graph_get_view (graph);

  return ballast_view_find_symbol (view, ballast_trial_find_procedure (ballast_view_get_trial (view), name, NULL), SUM);
}

/* What the pointer finds below the total: a line for each level, with each row's name and pixels. */
static void
assert_boxes (BallastFlameGraph *graph, const char *expected)
{
  cairo_rectangle_int_t total = get_box (graph, BALLAST_ROOT_ROW);
  g_autoptr (GString) text = g_string_new (NULL);

  for (int y = total.y + total.height; y < ballast_flame_graph_get_natural_height (graph, WIDTH); y += total.height)
    {
      const char *separator = text->len > 0 ? "\n" : "";

      for (int x = 0; x < WIDTH; x++)
        {
          guint row = ballast_flame_graph_pick (graph, WIDTH, x, y);

          if (row == BALLAST_NONE)
            continue;

          cairo_rectangle_int_t box = get_box (graph, row);

          g_assert_true (box.x == x && box.y == y);
          x += box.width - 1;
          g_string_append_printf (text, "%s%s %d-%d", separator,
                                  ballast_view_get_name (ballast_flame_graph_get_view (graph), row), box.x, x + 1);
          separator = ", ";
        }
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
assert_holds (char *text, const char *words)
{
  g_autofree char *owned = text;

  if (text == NULL || strstr (text, words) == NULL)
    g_error ("“%s” is not in “%s”", words, text != NULL ? text : "");
}

static void
assert_says (BallastFlameGraph *graph, const char *words)
{
  assert_holds (ballast_chart_dup_text (BALLAST_CHART (graph)), words);
}

static char *
dup_tooltip (BallastFlameGraph *graph, guint row)
{
  cairo_rectangle_int_t box = get_box (graph, row);

  return ballast_chart_dup_tooltip (BALLAST_CHART (graph), WIDTH, 0, box.x, box.y);
}

static void
search (BallastFlameGraph *graph, const char *text)
{
  g_autoptr (BallastSearch) found =
      ballast_search_new (ballast_flame_graph_get_view (graph), text, BALLAST_SEARCH_TEXT, NULL);

  ballast_flame_graph_set_search (graph, found);
}

static guint32
get_pixel (BallastFlameGraph *graph, BallastPalette palette, int x, int y)
{
  int height = ballast_flame_graph_get_natural_height (graph, WIDTH);
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 1, 1);
  cairo_t *cr = cairo_create (image);

  cairo_translate (cr, -x, -y);
  ballast_chart_draw (BALLAST_CHART (graph), cr, WIDTH, height, palette);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy (cr);
  cairo_surface_flush (image);

  guint32 pixel = *(guint32 *) cairo_image_surface_get_data (image);

  cairo_surface_destroy (image);
  return pixel;
}

static guint32
get_fill (BallastFlameGraph *graph, const char *name)
{
  cairo_rectangle_int_t box = get_box (graph, find_row (graph, name));

  return get_pixel (graph, BALLAST_PALETTE_LIGHT, box.x + box.width - 6, box.y + box.height / 2);
}

static void
test_top_down_is_inclusive (void)
{
  g_autoptr (BallastFlameGraph) graph = graph_of_stacks (program, BALLAST_VIEW_TOP_DOWN);

  assert_boxes (graph, "main 0-1000\n"
                       "solve 0-600, write 600-900\n"
                       "dot 0-400, dot 600-650");
  assert_says (graph, "Flame graph of Top-down: Inclusive TIME (µs)");
  assert_says (graph, "The widest below “main”:\nsolve: 60.0");
  assert_holds (dup_tooltip (graph, find_row (graph, "solve")), "60.0% of the total\nExclusive: 20.0");
  g_assert_null (ballast_flame_graph_dup_problem (graph));
}

static void
test_callers_and_flat_are_exclusive (void)
{
  static const char recursive[] = "main 10\nmain;f 20\nmain;f;f 30\nmain;f;f;f 40\n";
  g_autoptr (BallastFlameGraph) callers = graph_of_stacks (recursive, BALLAST_VIEW_CALLERS);
  g_autoptr (BallastFlameGraph) flat = graph_of_stacks (program, BALLAST_VIEW_FLAT);

  assert_boxes (callers, "f 0-900, main 900-1000\n"
                         "f 0-700, main 700-900\n"
                         "f 0-400, main 400-700\n"
                         "main 0-400");
  assert_says (callers, "Exclusive TIME");
  assert_boxes (flat, "dot 0-450, write 450-700, solve 700-900, main 900-1000");
}

static void
test_zoom_keeps_the_ancestors (void)
{
  g_autoptr (BallastFlameGraph) graph = graph_of_stacks (program, BALLAST_VIEW_TOP_DOWN);

  ballast_flame_graph_set_top (graph, find_row (graph, "solve"));
  assert_boxes (graph, "main 0-1000\nsolve 0-1000\ndot 0-667");
}

static void
test_row_without_cost_leaves_a_way_back (void)
{
  g_autoptr (BallastFlameGraph) graph = graph_of_stacks ("main;f 5\n", BALLAST_VIEW_CALLERS);

  ballast_flame_graph_set_top (graph, find_row (graph, "main"));
  assert_holds (ballast_flame_graph_dup_problem (graph), "no cost of its own");
  assert_boxes (graph, "");
}

static void
test_only_statistics_that_add_up (void)
{
  static const char ranks[] = "main;a 60\nmain;b 20\n--\nmain;a 0\nmain;b 120\n";
  g_autoptr (BallastFlameGraph) max = make_graph (testing_trial_from_stacks (ranks, 0), BALLAST_VIEW_TOP_DOWN,
                                                  &(BallastMeasure){ 0, BALLAST_STATISTIC_MAX });
  g_autoptr (BallastFlameGraph) one = make_graph (testing_trial_from_stacks (ranks, 0), BALLAST_VIEW_TOP_DOWN,
                                                  &(BallastMeasure){ 0, BALLAST_STATISTIC_THREAD, 0 });

  assert_boxes (max, "main 0-1000\nb 0-700, a 700-1000");
  assert_says (max, "Mean of 2 threads");
  assert_says (max, "so the widths are means");
  assert_boxes (one, "main 0-1000\na 0-750, b 750-1000");
}

static void
test_ratio_has_no_graph (void)
{
  g_autoptr (BallastTrial) trial = testing_trial_from_stacks (program, 0);
  g_autoptr (BallastFlameGraph) graph =
      make_graph (ballast_trial_derive (trial, "ratio", "{TIME} / {TIME}", NULL, NULL), BALLAST_VIEW_TOP_DOWN,
                  &(BallastMeasure){ 1 });

  assert_says (graph, "no flame graph of “ratio”");
  for (int y = 0; y < ballast_flame_graph_get_natural_height (graph, WIDTH); y++)
    g_assert_cmpuint (ballast_flame_graph_pick (graph, WIDTH, 5, y), ==, BALLAST_NONE);
  g_assert_cmphex (get_pixel (graph, BALLAST_PALETTE_LIGHT, WIDTH - 5, 5), ==, 0);
}

static void
test_ends_at_all_callers (void)
{
  g_autoptr (BallastFlameGraph) graph = make_graph (
      testing_trial_from_stacks ("main;a;shared;leaf 70\nmain;b;shared;leaf 30\n", 2), BALLAST_VIEW_TOP_DOWN, SUM);

  assert_boxes (graph, "main 0-1000\na 0-700, b 700-1000\nshared 0-700, shared 700-1000");
  assert_says (graph, "only over all callers");
  assert_holds (dup_tooltip (graph, find_row (graph, "shared")), "The graph ends here");
}

static void
test_phase_is_divided_by_exclusive_cost (void)
{
  g_autoptr (BallastFlameGraph) graph = make_graph (testing_trial_from_timers ("step 1 1 10 100 @TAU_PHASE\n"
                                                                               "outer 1 1 30 90\n"
                                                                               "inner 1 0 60 60\n"
                                                                               "step => outer 1 1 30 90\n"
                                                                               "step => inner 1 0 60 60\n"),
                                                    BALLAST_VIEW_TOP_DOWN, SUM);

  assert_boxes (graph, "step 0-1000\ninner 0-600, outer 600-900");
  assert_says (graph, "Below a phase");
}

static BallastFlameGraph *
graph_of_samples (int cost, BallastViewKind kind)
{
  g_autofree char *timers = g_strdup_printf ("main 1 1 60 100\nf 1 0 40 40\nmain => f 1 0 40 40\n"
                                             "[CONTEXT] main 1 0 0 %1$d\n[SAMPLE] hot 1 0 %1$d %1$d\n"
                                             "main => [CONTEXT] main 1 0 0 %1$d\n"
                                             "main => [CONTEXT] main => [SAMPLE] hot 1 0 %1$d %1$d\n",
                                             cost);

  return make_graph (testing_trial_from_timers (timers), kind, SUM);
}

static void
test_samples_lie_in_own_cost (void)
{
  g_autoptr (BallastFlameGraph) fitting = graph_of_samples (50, BALLAST_VIEW_TOP_DOWN);
  g_autoptr (BallastFlameGraph) exceeding = graph_of_samples (70, BALLAST_VIEW_TOP_DOWN);
  g_autoptr (BallastFlameGraph) flat = graph_of_samples (50, BALLAST_VIEW_FLAT);

  assert_boxes (fitting, "main 0-1000\nf 0-400, [CONTEXT] main 400-900\n[SAMPLE] hot 400-900");
  assert_boxes (exceeding, "main 0-1000\nf 0-400");
  assert_says (exceeding, "samples add up to more");
  assert_boxes (flat, "main 0-600, f 600-1000");
  assert_says (flat, "Overlays that repeat");
}

/* A tree of one thread, with a symbol for each scope. */
static BallastTrialBuilder *
begin_tree (double total)
{
  BallastTrialBuilder *builder = ballast_trial_builder_new ();

  ballast_trial_builder_add_metric (builder, "TIME", "us", BALLAST_COMBINE_SUM);
  ballast_trial_builder_begin_thread (builder, ballast_trial_builder_add_thread (builder, 0, 0, 0));
  ballast_trial_builder_add_values (builder, ballast_trial_builder_add_slot (builder),
                                    (double[]){ 0, 0, total, total });
  return builder;
}

static guint
add_scope (BallastTrialBuilder *builder, guint parent, BallastSymbol symbol, BallastKind kind, double exclusive,
           double inclusive)
{
  guint slot = ballast_trial_builder_add_slot (builder);

  symbol.name = symbol.full_name;
  ballast_trial_builder_add_values (builder, slot, (double[]){ 1, 0, exclusive, inclusive });
  return ballast_trial_builder_add_scope (builder, parent, ballast_trial_builder_add_symbol (builder, &symbol), slot,
                                          kind);
}

static BallastTrial *
end_tree (BallastTrialBuilder *builder)
{
  g_autoptr (BallastTrialBuilder) owned = builder;

  ballast_trial_builder_end_thread (builder);
  ballast_trial_builder_seal (builder);
  ballast_trial_builder_set_total (builder, 0);
  return ballast_trial_builder_finish (builder);
}

static BallastTrial *
make_loops (void)
{
  BallastTrialBuilder *builder = begin_tree (100);
  guint f = add_scope (builder, BALLAST_ACCOUNT_TREE, (BallastSymbol){ "f", .file = "f.c", .module = "app" },
                       BALLAST_KIND_PROCEDURE, 60, 100);
  guint outer = add_scope (builder, f, (BallastSymbol){ "outer" }, BALLAST_KIND_LOOP, 10, 90);
  guint inner = add_scope (builder, outer, (BallastSymbol){ "inner" }, BALLAST_KIND_LOOP, 40, 80);

  add_scope (builder, inner, (BallastSymbol){ "line" }, BALLAST_KIND_LINE, 40, 40);
  add_scope (builder, inner, (BallastSymbol){ "g", .file = "g.c", .module = "libg" }, BALLAST_KIND_PROCEDURE, 30, 40);
  add_scope (builder, inner + 2, (BallastSymbol){ "h", .file = "h.c", .module = "app" }, BALLAST_KIND_PROCEDURE, 10,
             10);
  return end_tree (builder);
}

static void
test_flat_loop_holds_its_inner_loops (void)
{
  g_autoptr (BallastTrial) trial = make_loops ();
  g_autoptr (BallastView) view = ballast_view_new_flat (trial, BALLAST_GROUPING_MODULE);
  g_autoptr (BallastFlameGraph) graph = ballast_flame_graph_new (view, SUM);

  assert_boxes (graph, "app 0-700, libg 700-1000\n"
                       "f.c 0-600, h.c 600-700, g.c 700-1000\n"
                       "f 0-600, h 600-700, g 700-1000\n"
                       "outer 0-500\n"
                       "inner 0-400\n"
                       "line 0-400");
  assert_holds (
      dup_tooltip (graph, ballast_flame_graph_step (graph, WIDTH, find_row (graph, "f"), BALLAST_FLAME_STEP_DOWN)),
      "Exclusive, with its inner loops: 50.0");
}

static void
test_stored_loop_is_not_counted_twice (void)
{
  BallastTrialBuilder *builder = begin_tree (100);
  guint f = add_scope (builder, BALLAST_ACCOUNT_PROCEDURES, (BallastSymbol){ "f" }, BALLAST_KIND_PROCEDURE, 100, 100);
  guint outer = add_scope (builder, f, (BallastSymbol){ "outer" }, BALLAST_KIND_LOOP, 50, 50);

  add_scope (builder, outer, (BallastSymbol){ "inner" }, BALLAST_KIND_LOOP, 40, 40);

  g_autoptr (BallastFlameGraph) graph = make_graph (end_tree (builder), BALLAST_VIEW_FLAT, SUM);

  assert_boxes (graph, "f 0-1000\nouter 0-500\ninner 0-400");
}

static void
test_children_that_exceed_their_parent_are_left_out (void)
{
  BallastTrialBuilder *builder = begin_tree (100);
  guint wrong = add_scope (builder, BALLAST_ACCOUNT_TREE, (BallastSymbol){ "wrong" }, BALLAST_KIND_PROCEDURE, 0, 60);
  guint rounded =
      add_scope (builder, BALLAST_ACCOUNT_TREE, (BallastSymbol){ "rounded" }, BALLAST_KIND_PROCEDURE, 0, 30);

  add_scope (builder, wrong, (BallastSymbol){ "a" }, BALLAST_KIND_PROCEDURE, 70, 70);
  add_scope (builder, rounded, (BallastSymbol){ "b" }, BALLAST_KIND_PROCEDURE, 30.2, 30.2);

  g_autoptr (BallastFlameGraph) graph = make_graph (end_tree (builder), BALLAST_VIEW_TOP_DOWN, SUM);

  assert_boxes (graph, "wrong 0-600, rounded 600-900\nb 600-900");
  assert_says (graph, "add up to more than it");
}

static void
test_deep_tree_is_drawn_in_parts (void)
{
  BallastTrialBuilder *builder = begin_tree (100);
  guint scope = BALLAST_ACCOUNT_TREE;

  for (guint i = 0; i < 100000; i++)
    scope = add_scope (builder, scope, (BallastSymbol){ i == 99990 ? "deep" : "f" }, BALLAST_KIND_PROCEDURE, 0, 100);

  g_autoptr (BallastFlameGraph) graph = make_graph (end_tree (builder), BALLAST_VIEW_TOP_DOWN, SUM);
  int level_height = get_box (graph, BALLAST_ROOT_ROW).height;

  g_assert_cmpint (ballast_flame_graph_get_natural_height (graph, WIDTH), <, 210 * level_height);
  assert_says (graph, "Zooming in shows more");
  search (graph, "deep");
  assert_says (graph, "100.0% of the total\nA dotted");

  ballast_flame_graph_set_top (graph, find_row (graph, "deep"));
  g_assert_cmpint (get_box (graph, find_row (graph, "deep")).y, ==,
                   get_box (graph, BALLAST_ROOT_ROW).y + 7 * level_height);
}

static void
test_matches_count_once_however_narrow (void)
{
  g_autoptr (GString) stacks = g_string_new ("main 5000\nmain;hit 1000\nmain;hit;hit 2000\n");

  for (guint i = 0; i < 1000; i++)
    g_string_append_printf (stacks, "main;%s%u 2\n", i % 2 ? "hit" : "miss", i);

  g_autoptr (BallastFlameGraph) graph = graph_of_stacks (stacks->str, BALLAST_VIEW_TOP_DOWN);

  assert_boxes (graph, "main 0-1000\nhit 0-300\nhit 0-200");
  assert_holds (
      ballast_chart_dup_tooltip (BALLAST_CHART (graph), WIDTH, 0, 400, get_box (graph, find_row (graph, "hit")).y),
      "1000 small rows: 2.00");

  search (graph, "hit");
  assert_says (graph, "Matches: 4.00");
  g_assert_cmphex (get_fill (graph, "hit") >> 24, ==, 0xff);
  g_assert_cmphex (get_fill (graph, "main") >> 24, <, 0x80);
  ballast_flame_graph_set_search (graph, NULL);
  g_assert_cmphex (get_fill (graph, "main") >> 24, ==, 0xff);
}

static void
test_module_keeps_its_color (void)
{
  g_autoptr (BallastFlameGraph) graph = make_graph (make_loops (), BALLAST_VIEW_TOP_DOWN, SUM);
  guint32 library = get_fill (graph, "g");

  g_assert_cmphex (get_fill (graph, "f"), ==, get_fill (graph, "h"));
  g_assert_cmphex (get_fill (graph, "f"), !=, library);
  ballast_flame_graph_set_top (graph, find_row (graph, "g"));
  g_assert_cmphex (get_fill (graph, "g"), ==, library);
}

static void
test_imbalance_is_darker (void)
{
  g_autoptr (BallastFlameGraph) graph = graph_of_stacks ("main;even 20\nmain;uneven 10\nmain;alone 20\n--\n"
                                                         "main;even 20\nmain;uneven 30\n",
                                                         BALLAST_VIEW_TOP_DOWN);

  ballast_flame_graph_set_color (graph, BALLAST_FLAME_COLOR_IMBALANCE);
  g_assert_cmphex (get_fill (graph, "even"), ==, get_fill (graph, "main"));
  g_assert_cmphex (get_fill (graph, "even") & 0xff00, >, get_fill (graph, "uneven") & 0xff00);
  g_assert_cmphex (get_fill (graph, "uneven") & 0xff00, >, get_fill (graph, "alone") & 0xff00);
  assert_holds (dup_tooltip (graph, find_row (graph, "uneven")), "1.50 × the mean");
}

static void
test_keys_step_between_boxes (void)
{
  static const struct
  {
    BallastFlameStep step;
    const char *name;
  } steps[] = {
    { BALLAST_FLAME_STEP_DOWN, "main" }, { BALLAST_FLAME_STEP_DOWN, "solve" },  { BALLAST_FLAME_STEP_LEFT, "solve" },
    { BALLAST_FLAME_STEP_DOWN, "dot" },  { BALLAST_FLAME_STEP_DOWN, "dot" },    { BALLAST_FLAME_STEP_RIGHT, "dot" },
    { BALLAST_FLAME_STEP_UP, "write" },  { BALLAST_FLAME_STEP_RIGHT, "write" }, { BALLAST_FLAME_STEP_LEFT, "solve" },
  };
  g_autoptr (BallastFlameGraph) graph = graph_of_stacks (program, BALLAST_VIEW_TOP_DOWN);
  guint row = ballast_flame_graph_step (graph, WIDTH, BALLAST_NONE, BALLAST_FLAME_STEP_DOWN);

  g_assert_cmpuint (row, ==, BALLAST_ROOT_ROW);
  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      row = ballast_flame_graph_step (graph, WIDTH, row, steps[i].step);
      g_assert_cmpstr (ballast_view_get_name (ballast_flame_graph_get_view (graph), row), ==, steps[i].name);
    }
}

static void
count_change (guint *n_changes)
{
  ++*n_changes;
}

static void
test_selection_and_hover_are_outlined (void)
{
  g_autoptr (BallastFlameGraph) graph = graph_of_stacks (program, BALLAST_VIEW_TOP_DOWN);
  guint row = find_row (graph, "write");
  cairo_rectangle_int_t box = get_box (graph, row);
  guint n_changes = 0;

  g_signal_connect_swapped (graph, "changed", G_CALLBACK (count_change), &n_changes);
  ballast_flame_graph_set_hovered (graph, row);
  ballast_flame_graph_set_hovered (graph, row);
  g_assert_cmpuint (n_changes, ==, 1);
  g_assert_cmphex (get_pixel (graph, BALLAST_PALETTE_DARK, box.x + 100, box.y - 1), ==, 0xffffffff);
  g_assert_cmphex (get_pixel (graph, BALLAST_PALETTE_LIGHT, box.x + 100, box.y), !=, 0xff000000);

  ballast_flame_graph_set_selected (graph, row);
  g_assert_cmphex (get_pixel (graph, BALLAST_PALETTE_LIGHT, box.x + 100, box.y), ==, 0xff000000);
  assert_says (graph, "Selected: write: 30.0");
}

static void
test_layout_follows_the_font_and_any_width (void)
{
  g_autoptr (BallastFlameGraph) graph = graph_of_stacks (program, BALLAST_VIEW_TOP_DOWN);
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string ("Sans 30px");
  int before = get_box (graph, BALLAST_ROOT_ROW).height;
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 100, 400);
  cairo_t *cr = cairo_create (image);

  ballast_chart_set_font (BALLAST_CHART (graph), font);
  g_assert_cmpint (get_box (graph, BALLAST_ROOT_ROW).height, >, before);

  for (int width = 0; width < 100; width++)
    ballast_chart_draw (BALLAST_CHART (graph), cr, width, 400, width % 4);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy (cr);
  cairo_surface_destroy (image);
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/flame-graph/top-down-is-inclusive", test_top_down_is_inclusive);
  g_test_add_func ("/flame-graph/callers-and-flat-are-exclusive", test_callers_and_flat_are_exclusive);
  g_test_add_func ("/flame-graph/zoom-keeps-the-ancestors", test_zoom_keeps_the_ancestors);
  g_test_add_func ("/flame-graph/row-without-cost-leaves-a-way-back", test_row_without_cost_leaves_a_way_back);
  g_test_add_func ("/flame-graph/only-statistics-that-add-up", test_only_statistics_that_add_up);
  g_test_add_func ("/flame-graph/ratio-has-no-graph", test_ratio_has_no_graph);
  g_test_add_func ("/flame-graph/ends-at-all-callers", test_ends_at_all_callers);
  g_test_add_func ("/flame-graph/phase-is-divided-by-exclusive-cost", test_phase_is_divided_by_exclusive_cost);
  g_test_add_func ("/flame-graph/samples-lie-in-own-cost", test_samples_lie_in_own_cost);
  g_test_add_func ("/flame-graph/flat-loop-holds-its-inner-loops", test_flat_loop_holds_its_inner_loops);
  g_test_add_func ("/flame-graph/stored-loop-is-not-counted-twice", test_stored_loop_is_not_counted_twice);
  g_test_add_func ("/flame-graph/children-that-exceed-their-parent-are-left-out",
                   test_children_that_exceed_their_parent_are_left_out);
  g_test_add_func ("/flame-graph/deep-tree-is-drawn-in-parts", test_deep_tree_is_drawn_in_parts);
  g_test_add_func ("/flame-graph/matches-count-once-however-narrow", test_matches_count_once_however_narrow);
  g_test_add_func ("/flame-graph/module-keeps-its-color", test_module_keeps_its_color);
  g_test_add_func ("/flame-graph/imbalance-is-darker", test_imbalance_is_darker);
  g_test_add_func ("/flame-graph/keys-step-between-boxes", test_keys_step_between_boxes);
  g_test_add_func ("/flame-graph/selection-and-hover-are-outlined", test_selection_and_hover_are_outlined);
  g_test_add_func ("/flame-graph/layout-follows-the-font-and-any-width", test_layout_follows_the_font_and_any_width);
  return g_test_run ();
}
