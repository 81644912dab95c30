"""Writes small TAU text profiles whose numbers can be checked in the head."""


def write_flat_profile(folder, ranks):
    """Each rank is a dict of procedure names and their seconds. They have child calls, but there are no call paths."""
    folder.mkdir(parents=True)
    for rank, seconds in enumerate(ranks):
        lines = [f"{len(seconds)} templated_functions_MULTI_TIME", "# Name Calls Subrs Excl Incl ProfileCalls #"]
        lines += [f'"{name}" 1 1 {cost * 1e6} {cost * 1e6} 0 GROUP="TAU_USER"' for name, cost in seconds.items()]
        lines += ["0 aggregates", ""]
        (folder / f"profile.{rank}.0.0").write_text("\n".join(lines))
    return folder
