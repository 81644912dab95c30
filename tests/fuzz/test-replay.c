/* Gives each fuzz target its seeds, and the inputs that once showed a fault. */

#include "fuzz/fuzz.h"

static gboolean
replay (const FuzzTarget *target, const BundleFile *input)
{
  /* Of its exact size, for AddressSanitizer. */
  g_autofree guint8 *data = g_memdup2 (input->content->data, input->content->len);

  g_test_message ("%s", input->name);
  return target->run (target, data, input->content->len);
}

/* A seed that is refused would leave the fuzzer at the parser's door. */
static void
test_target (gconstpointer target)
{
  g_autoptr (GArray) seeds = fuzz_list_seeds (target);
  g_autoptr (GArray) cases = fuzz_read_inputs (target, "cases");

  g_assert_cmpuint (seeds->len, >, 0);
  for (guint i = 0; i < seeds->len; i++)
    g_assert_true (replay (target, &g_array_index (seeds, BundleFile, i)));
  for (guint i = 0; i < cases->len; i++)
    replay (target, &g_array_index (cases, BundleFile, i));
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);

  for (const FuzzTarget *target = fuzz_targets; target->name != NULL; target++)
    {
      g_autofree char *path = g_strconcat ("/replay/", target->name, NULL);

      g_test_add_data_func (path, target, test_target);
    }

  return g_test_run ();
}
