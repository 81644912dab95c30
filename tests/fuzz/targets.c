#include "fuzz/fuzz.h"

#define SAMPLES(...) ((const char *const[]){ __VA_ARGS__, NULL })

static void
add_default_rules (GArray *seeds)
{
  const char *text = ballast_rules_get_default_text ();

  bundle_take (seeds, g_strdup ("default"),
               g_byte_array_append (g_byte_array_new (), (const guint8 *) text, strlen (text)));
}

const FuzzTarget fuzz_targets[] = {
  { "ppk", fuzz_profile, "a.ppk", SAMPLES ("align-static.ppk") },
  { "tau-text", fuzz_profile, "profile.0.0.0", SAMPLES ("phases", "sampling", "recurse-depth2", "stencil-2") },
  { "tau-xml", fuzz_profile, "tauprofile.xml", SAMPLES ("stencil-summary") },
  { "tau-snapshot", fuzz_profile, "snapshot.0.0.0" },
  { "tau-trace", fuzz_profile, "tautrace.0.0.0.trc" },
  { "hpctoolkit-xml", fuzz_profile, "experiment.xml" },
  { "hpctoolkit-v4", fuzz_profile, "meta.db" },
  { "cubex", fuzz_profile, "profile.cubex", .wrap = fuzz_wrap_cube },
  { "callgrind", fuzz_profile, "callgrind.out.1" },
  { "folded", fuzz_profile, "a.folded" },
  { "recording", fuzz_profile, "rank0.ballast", .wrap = fuzz_wrap_recording },
  { "formula", fuzz_formula },
  { "rules", fuzz_rules, "a.rules", .add_seeds = add_default_rules },
  { "library", fuzz_library, "header.0", .add_seeds = fuzz_add_library_seeds },
  { "archive", fuzz_archive, "archive", .add_seeds = fuzz_add_archive_seeds },
  { "saved", fuzz_saved, "saved.ini" },
  { "phrases", fuzz_phrases },
  { NULL },
};

const FuzzTarget *
fuzz_find_target (const char *name)
{
  for (const FuzzTarget *target = fuzz_targets; target->name != NULL; target++)
    if (g_strcmp0 (target->name, name) == 0)
      return target;
  return NULL;
}

GArray *
fuzz_read_inputs (const FuzzTarget *target, const char *kind)
{
  g_autofree char *folder = g_build_filename (g_getenv ("BALLAST_FUZZ_INPUTS"), kind, target->name, NULL);

  return bundle_read_folder (folder);
}

GArray *
fuzz_list_seeds (const FuzzTarget *target)
{
  GArray *seeds = fuzz_read_inputs (target, "seeds");

  for (const char *const *sample = target->samples; sample != NULL && *sample != NULL; sample++)
    {
      g_autofree char *path = testing_sample_path (*sample);
      g_autoptr (GArray) files = bundle_read_folder (path);

      bundle_take (seeds, g_path_get_basename (path),
                   files->len > 0 ? bundle_join (files) : bundle_read_file (path, TRUE));
    }
  if (target->add_seeds != NULL)
    target->add_seeds (seeds);
  return seeds;
}

void
fuzz_check_text (const char *text)
{
  if (text != NULL && !g_utf8_validate (text, -1, NULL))
    g_error ("Text for people is not UTF-8: “%s”", text);
}

void
fuzz_check_refusal (GError *error)
{
  g_assert_nonnull (error);
  g_assert_cmpstr (error->message, !=, "");
  fuzz_check_text (error->message);
  g_error_free (error);
}
