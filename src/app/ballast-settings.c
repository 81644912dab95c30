#include "config.h"

#include "app/ballast-settings.h"

#include <glib/gi18n.h>

enum
{
  MAX_RECENT = 7,
};

static GSettings *settings;

static char *
build_path_from_program (const char *relative)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname (program != NULL ? program : BALLAST_DATA_DIR);

  return g_build_filename (folder, relative, NULL);
}

/* The source tree's data/, or NULL if this program has been installed. */
static char *
find_source_data (void)
{
  g_autofree char *note = build_path_from_program ("uninstalled-data");
  char *data = NULL;

  return g_file_get_contents (note, &data, NULL, NULL) ? data : NULL;
}

gboolean
ballast_settings_load (GError **error)
{
  g_autofree char *source_data = find_source_data ();
  g_autofree char *folder =
      source_data != NULL ? build_path_from_program ("../../data") : g_strdup (BALLAST_SCHEMA_DIR);
  GSettingsSchemaSource *system = g_settings_schema_source_get_default ();
  GSettingsSchemaSource *own = g_settings_schema_source_new_from_directory (folder, system, FALSE, NULL);
  GSettingsSchemaSource *source = own != NULL ? own : system;
  g_autoptr (GSettingsSchema) schema =
      source != NULL ? g_settings_schema_source_lookup (source, BALLAST_APP_ID, TRUE) : NULL;

  g_clear_pointer (&own, g_settings_schema_source_unref);
  if (schema == NULL)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                   _ ("The settings schema of Ballast is missing. Run glib-compile-schemas on %s."), folder);
      return FALSE;
    }

  settings = g_settings_new_full (schema, NULL, NULL);
  return TRUE;
}

GSettings *
ballast_get_settings (void)
{
  return settings;
}

char *
ballast_dup_samples_folder (void)
{
  const char *chosen = g_getenv ("BALLAST_SAMPLES");
  g_autofree char *source_data = find_source_data ();

  if (chosen != NULL)
    return g_canonicalize_filename (chosen, NULL);
  return g_build_filename (source_data != NULL ? source_data : BALLAST_DATA_DIR, "samples", NULL);
}

char *
ballast_dup_uninstalled_recorder (void)
{
  g_autofree char *source_data = find_source_data ();
  g_autofree char *path = build_path_from_program ("../record/libballast-record.a");

  return source_data != NULL ? g_canonicalize_filename (path, NULL) : NULL;
}

GStrv
ballast_dup_recent_paths (void)
{
  g_autoptr (GVariant) paths = g_settings_get_value (settings, "recent-files");

  return g_variant_dup_bytestring_array (paths, NULL);
}

static void
store_recent_paths (const char *path, gboolean put_first)
{
  g_auto (GStrv) old = ballast_dup_recent_paths ();
  const char *paths[MAX_RECENT];
  gssize n_paths = 0;

  if (put_first)
    paths[n_paths++] = path;
  for (guint i = 0; old[i] != NULL && n_paths < MAX_RECENT; i++)
    if (!g_str_equal (old[i], path))
      paths[n_paths++] = old[i];
  g_settings_set_value (settings, "recent-files", g_variant_new_bytestring_array (paths, n_paths));
}

char *
ballast_dup_recent_name (const char *path)
{
  g_autoptr (GVariant) names = g_settings_get_value (settings, "recent-names");
  g_autofree char *key = g_filename_display_name (path);
  char *name = NULL;

  return g_variant_lookup (names, key, "s", &name) ? name : g_filename_display_basename (path);
}

static void
add_name (GVariantBuilder *names, const char *path, const char *name)
{
  g_autofree char *key = g_filename_display_name (path);
  g_autofree char *valid = g_utf8_make_valid (name, -1);

  g_variant_builder_add (names, "{ss}", key, valid);
}

void
ballast_remember_path (const char *path, const char *name)
{
  g_auto (GStrv) old = ballast_dup_recent_paths ();
  GVariantBuilder names = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a{ss}"));

  add_name (&names, path, name);
  for (guint i = 0; old[i] != NULL; i++)
    if (!g_str_equal (old[i], path))
      {
        g_autofree char *its_name = ballast_dup_recent_name (old[i]);

        add_name (&names, old[i], its_name);
      }
  g_settings_set_value (settings, "recent-names", g_variant_builder_end (&names));
  store_recent_paths (path, TRUE);
}

void
ballast_forget_path (const char *path)
{
  store_recent_paths (path, FALSE);
}
