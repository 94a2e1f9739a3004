"""Real git repositories whose maps merge with piena-cli."""
import subprocess

from running import ENV, PROGRAM

GIT_ENV = {**ENV, "GIT_CONFIG_GLOBAL": "/dev/null", "GIT_CONFIG_NOSYSTEM": "1",
           **{f"GIT_{who}_{what}": "tester" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")}}


class Repository:
    def __init__(self, folder):
        self.folder = folder
        self.git("init", "-b", "base")
        self.git("config", "merge.piena.driver", f"'{PROGRAM}' merge %O %A %B --path=%P")
        self.git("config", "diff.piena.command", f"'{PROGRAM}' diff --git --")
        (folder / ".gitattributes").write_text(
            "*.piena* merge=piena diff=piena\n*.tm? merge=piena diff=piena\n")

    def git(self, *arguments, check=True):
        return subprocess.run(["git", *arguments], cwd=self.folder, env=GIT_ENV, check=check,
                              capture_output=True, text=True)

    def commit(self, branch, write):
        """Commits what `write()` does on a branch from the base, or as the base."""
        if branch != "base":
            self.git("checkout", "-b", branch, "base")
        write()
        self.git("add", ".")
        self.git("commit", "--allow-empty", "-m", branch)

    def merge(self, ours, theirs):
        """Returns the names of the files that have conflicts, and what the driver complained of."""
        self.git("checkout", "--force", "--detach", ours)
        done = self.git("merge", "--no-commit", "--no-ff", theirs, check=False)
        return set(self.git("diff", "--name-only", "--diff-filter=U").stdout.split()), done.stderr
