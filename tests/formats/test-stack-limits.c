/* Very deep and hostile files of callgrind and of folded stacks. */

#include "formats/fixtures.h"

#define DEPTH 100000

static void
repeat (GString *text, const char *part, guint n_times)
{
  while (n_times-- > 0)
    g_string_append (text, part);
}

static void
test_callgrind_100000_deep (void)
{
  g_autoptr (GString) text = g_string_new ("events: Ir\n");

  for (guint i = 1; i < DEPTH; i++)
    g_string_append_printf (text, "fn=f%u\n1 1\ncfn=f%u\ncalls=1 1\n1 %u\n", i, i + 1, DEPTH - i);
  g_string_append (text, "fn=f100000\n1 1\n");
  fixture_write ("callgrind.out", text->str);

  g_autoptr (BallastTrial) trial = fixture_open ("callgrind.out");
  g_autoptr (BallastView) view = ballast_view_new (trial, BALLAST_VIEW_TOP_DOWN, NULL);
  BallastMeasure sum = { 0 };
  guint row = ballast_view_find_symbol (view, ballast_trial_find_procedure (trial, "f100000", NULL), &sum);
  guint depth = 0;

  g_assert_cmpfloat (fixture_total (trial, 0), ==, DEPTH);
  for (; row != BALLAST_ROOT_ROW; row = ballast_view_get_parent (view, row))
    depth++;
  g_assert_cmpuint (depth, ==, DEPTH);
}

static void
test_folded_100000_deep (void)
{
  g_autoptr (GString) text = g_string_new ("main");

  repeat (text, ";f", DEPTH);
  fixture_write ("a.folded", g_string_append (text, " 3\nmain;f 2\n")->str);

  g_autoptr (BallastTrial) trial = fixture_open ("a.folded");

  testing_assert_view (trial, BALLAST_VIEW_FLAT, "f 5 5\nmain 5 0\n");
}

static void
assert_refused (const char *name, GString *text, const char *words)
{
  fixture_write (name, text->str);
  g_string_truncate (text, 0);
  fixture_assert_refused (name, words);
}

static void
test_past_a_limit (void)
{
  if (!testing_under_memory_cap (64))
    return;

  g_autoptr (GString) text = g_string_new ("events:");

  for (guint i = 0; i < 128; i++)
    g_string_append_printf (text, " e%u", i);
  repeat (g_string_append (text, "\nfn=f\n"), "+1\n", 200000);
  assert_refused ("callgrind.out", text, "more than 64 times its size");

  repeat (g_string_append (text, "events: Ir\nfn=(1) "), "x", 500000);
  for (guint i = 2; i < 1000; i++)
    g_string_append_printf (text, "\nfn=(%u) (1)'%u", i, i);
  assert_refused ("callgrind.out", text, "more than 64 times its size");

  repeat (g_string_append (text, "events: Ir\nfn="), "x", 500000);
  for (guint i = 0; i < 1000; i++)
    g_string_append_printf (text, "\nfl=%u\n1 1", i);
  assert_refused ("callgrind.out", text, "more than 64 times its size");

  repeat (g_string_append (text, "# callgrind format\nevents:"), " a", 1000000);
  assert_refused ("callgrind.out", g_string_append (text, "\n"), "more than 128 events");

  repeat (g_string_append (text, "events: Ir\nfl="), "x", 20000);
  assert_refused ("callgrind.out", g_string_append (text, "\nfn=f\n1 1\n"), "longer than 16 KiB");

  repeat (g_string_append (text, "a;b 1\n"), "f;", 1000001);
  assert_refused ("a.folded", g_string_append (text, " 1\n"), "on line 2 has more than 1000000 frames");
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);

  g_test_add_func ("/stack-limits/callgrind-100000-deep", test_callgrind_100000_deep);
  g_test_add_func ("/stack-limits/folded-100000-deep", test_folded_100000_deep);
  g_test_add_func ("/stack-limits/past-a-limit", test_past_a_limit);

  return g_test_run ();
}
