#include "app/ballast-short-names.h"

static void
test_a_tab_starts_with_what_differs (void)
{
  static const struct
  {
    const char *labels[5];
    const char *title;
  } cases[] = {
    { { "lu-16", "lu-32" }, "lu-16 ↔ lu-32" },
    { { "gromacs-64", "gromacs-256" }, "64 ↔ 256 · gromacs" },
    { { "gromacs-128", "gromacs-1280" }, "128 ↔ 1280 · gromacs" },
    { { "align-static", "align-dynamic" }, "static ↔ dynamic · align" },
    { { "größe_16ranks_gcc12", "größe_32ranks_gcc12" }, "16ranks ↔ 32ranks · größe" },
    { { "before-tuning-the-solver", "after-tuning-the-solver" }, "before ↔ after" },
    { { "long-solver-v1.25", "long-solver-v1.26" }, "v1.25 ↔ v1.26 · long-solver" },
    { { "water-box-gcc", "water-box-gcc (previous)" }, "gcc ↔ gcc (previous) · water-box" },
    { { "stencil-2", "stencil-4", "stencil-16" }, "2 ↔ 4 ↔ 16 · stencil" },
    { { "water-box-run-2", "water-box-run-4", "water-box-run-8", "water-box-run-16" }, "2 ↔ 3 others · water-box-run" },
    { { "cpi", "hpctoolkit-lammps-database-12345" }, "cpi ↔ hpctoo…se-12345" },
    { { "experimentnumber0001final", "experimentnumber0002final" }, "…ber0001… ↔ …ber0002…" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *title = ballast_name_comparison_briefly (cases[i].labels);

      g_assert_cmpstr (title, ==, cases[i].title);
    }
}

static void
test_any_labels_fit_a_tab (void)
{
  static const char *const letters[] = { "a", "a", "a", "é", "-", " " };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint round = 0; round < 2000; round++)
    {
      g_autoptr (GPtrArray) labels = g_ptr_array_new_null_terminated (4, g_free, TRUE);

      for (int n_labels = g_rand_int_range (random, 2, 6); n_labels > 0; n_labels--)
        {
          GString *label = g_string_new (round % 2 == 0 ? "a-a-a-a-a-a-" : "");

          for (int length = g_rand_int_range (random, 0, 30); length > 0; length--)
            g_string_append (label, letters[g_rand_int_range (random, 0, G_N_ELEMENTS (letters))]);
          g_ptr_array_add (labels, g_string_free (label, FALSE));
        }

      g_autofree char *title = ballast_name_comparison_briefly ((const char *const *) labels->pdata);
      g_auto (GStrv) halves = g_strsplit (title, " · ", 2);

      g_assert_true (g_utf8_validate (title, -1, NULL));
      g_assert_cmpint (g_utf8_strlen (halves[0], -1), <=, 23);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/short-names/a-tab-starts-with-what-differs", test_a_tab_starts_with_what_differs);
  g_test_add_func ("/short-names/any-labels-fit-a-tab", test_any_labels_fit_a_tab);
  return g_test_run ();
}
