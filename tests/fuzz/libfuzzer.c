/* What libFuzzer calls. scripts/fuzz names the target, and a folder for its seeds, in the environment. */

#include "fuzz/fuzz.h"
#include "fuzz/mutate.h"

/* Of the inputs, one in so many gets that effort. */
#define ANALYSIS_PERIOD 4
#define OUTPUT_PERIOD 128

int LLVMFuzzerInitialize (int *argc, char ***argv);
int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);
gsize LLVMFuzzerCustomMutator (guint8 *data, gsize size, gsize max_size, guint seed);
gsize LLVMFuzzerMutate (guint8 *data, gsize size, gsize max_size);

static const FuzzTarget *target;

int
LLVMFuzzerInitialize (int *argc, char ***argv)
{
  const char *seed_folder = g_getenv ("BALLAST_FUZZ_SEEDS");

  target = fuzz_find_target (g_getenv ("BALLAST_FUZZ_TARGET"));
  if (target == NULL)
    {
      for (target = fuzz_targets; target->name != NULL; target++)
        g_print ("%s\n", target->name);
      exit (g_getenv ("BALLAST_FUZZ_TARGET") != NULL);
    }

  /* The options are libFuzzer's. */
  testing_init (&(int){ 1 }, &(char **){ (char *[]){ (*argv)[0], NULL } });
  if (seed_folder != NULL)
    {
      g_autoptr (GArray) seeds = fuzz_list_seeds (target);

      bundle_write_folder (seeds, seed_folder);
    }
  return 0;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (GBytes) input = g_bytes_new_static (data, size);
  guint lot = g_getenv ("BALLAST_FUZZ_THOROUGH") != NULL ? 0 : g_bytes_hash (input) / 7;

  fuzz_effort = lot % OUTPUT_PERIOD == 0 ? FUZZ_OUTPUT : lot % ANALYSIS_PERIOD == 0 ? FUZZ_ANALYSIS : FUZZ_VIEWS;
  target->run (target, data, size);
  return 0;
}

gsize
LLVMFuzzerCustomMutator (guint8 *data, gsize size, gsize max_size, guint seed)
{
  if (seed % 2 == 0 || size == 0)
    return LLVMFuzzerMutate (data, size, max_size);

  g_autoptr (GString) input = g_string_new_len ((const char *) data, (gssize) size);

  fuzz_mutate (input, seed / 2);
  size = MIN (input->len, max_size);
  memcpy (data, input->str, size);
  return size;
}
