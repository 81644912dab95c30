#include "formats/cube/ballast-cube-fields-private.h"

#include "formats/ballast-text-private.h"

#define MAX_LIST_LENGTH 65536

/*
 * The fields of one type stand together. A type with a list has its length in brackets, and the list comes last in the
 * value. Hardware counters of type UINT64 can hold small negative numbers.
 */
static const struct
{
  const char *names;
  BallastCubeField field;
} table[] = {
  { "|DOUBLE|FLOAT|", { 8, 0, 8, BALLAST_CUBE_REAL } },
  { "|MINDOUBLE|", { 8, 0, 8, BALLAST_CUBE_REAL, BALLAST_COMBINE_MIN } },
  { "|MAXDOUBLE|", { 8, 0, 8, BALLAST_CUBE_REAL, BALLAST_COMBINE_MAX } },
  { "|INT64|INTEGER|SIGNED INTEGER|UINT64|UNSIGNED INTEGER|", { 8, 0, 8, BALLAST_CUBE_SIGNED } },
  { "|INT32|INT|SIGNED INT|", { 4, 0, 4, BALLAST_CUBE_SIGNED } },
  { "|UINT32|UNSIGNED INT|", { 4, 0, 4, BALLAST_CUBE_UNSIGNED } },
  { "|INT16|SHORT INT|SIGNED SHORT INT|", { 2, 0, 2, BALLAST_CUBE_SIGNED } },
  { "|UINT16|UNSIGNED SHORT INT|", { 2, 0, 2, BALLAST_CUBE_UNSIGNED } },
  { "|INT8|", { 1, 0, 1, BALLAST_CUBE_SIGNED } },
  { "|UINT8|CHAR|", { 1, 0, 1, BALLAST_CUBE_UNSIGNED } },
  { "|TAU_ATOMIC|", { 36, 20, 8, BALLAST_CUBE_REAL } },
  { "|TAU_ATOMIC|", { 36, 0, 4, BALLAST_CUBE_UNSIGNED, BALLAST_COMBINE_SUM, TRUE, "_count" } },
  { "|TAU_ATOMIC|", { 36, 4, 8, BALLAST_CUBE_REAL, BALLAST_COMBINE_MIN, FALSE, "_min" } },
  { "|TAU_ATOMIC|", { 36, 12, 8, BALLAST_CUBE_REAL, BALLAST_COMBINE_MAX, FALSE, "_max" } },
  { "|RATE|", { 16, 0, 16, BALLAST_CUBE_QUOTIENT } },
  { "|COMPLEX|", { 16, 0, 8, BALLAST_CUBE_REAL, BALLAST_COMBINE_SUM, FALSE, "_real" } },
  { "|COMPLEX|", { 16, 8, 8, BALLAST_CUBE_REAL, BALLAST_COMBINE_SUM, FALSE, "_imaginary" } },
  { "|NDOUBLES(|", { 0, 0, 0, BALLAST_CUBE_REALS } },
  { "|HISTOGRAM(|", { 16, 16, 0, BALLAST_CUBE_REALS, BALLAST_COMBINE_SUM, TRUE, "_count" } },
  { "|HISTOGRAM(|", { 16, 0, 8, BALLAST_CUBE_REAL, BALLAST_COMBINE_MIN, FALSE, "_min" } },
  { "|HISTOGRAM(|", { 16, 8, 8, BALLAST_CUBE_REAL, BALLAST_COMBINE_MAX, FALSE, "_max" } },
};

guint
ballast_cube_list_fields (const char *data_type, BallastCubeField fields[BALLAST_CUBE_MAX_FIELDS])
{
  const char *bracket = strchr (data_type, '(');
  const char *rest = bracket != NULL ? bracket + 1 : data_type + strlen (data_type);
  g_autofree char *name = g_strdup_printf ("|%.*s|", (int) (rest - data_type), data_type);
  guint length = 0;
  guint n_fields = 0;

  if (bracket != NULL &&
      (!ballast_scan_index (&rest, &length) || *rest != ')' || length == 0 || length > MAX_LIST_LENGTH))
    return 0;

  for (guint i = 0; i < G_N_ELEMENTS (table); i++)
    if (strcasestr (table[i].names, name) != NULL)
      {
        BallastCubeField *field = &fields[n_fields++];

        *field = table[i].field;
        field->value_size += length * sizeof (double);
        if (field->number == BALLAST_CUBE_REALS)
          field->size = length * sizeof (double);
      }
  return n_fields;
}
