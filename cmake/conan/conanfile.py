"""Packages the checkout that holds this file: conan create cmake/conan --build-require"""

# Conan ships no types.
# mypy: disable-error-code="import,misc"

import re
from pathlib import Path
from typing import Any

from conan import ConanFile
from conan.errors import ConanInvalidConfiguration
from conan.tools.cmake import CMake, CMakeDeps, CMakeToolchain, cmake_layout
from conan.tools.files import copy
from conan.tools.gnu import PkgConfigDeps


class Benchgate(ConanFile):
    name = "benchgate"
    description = "A performance-regression gate for CMake and CTest"
    package_type = "application"
    settings: Any = "os", "arch", "compiler", "build_type"
    requires = ("fmt/[>=9 <13]", "pugixml/[>=1.13 <2]", "rapidjson/1.1.0", "cli11/[>=2.1 <3]",
                "pcre2/[>=10.42 <11]", "libyaml/[>=0.2.5 <1]", "libffi/[>=3.4 <4]",
                "utf8proc/[>=2.8 <3]", "elfutils/[>=0.186 <1]")

    def _checkout(self) -> Path:
        return Path(self.recipe_folder).parents[1]

    def set_version(self) -> None:
        project = (self._checkout() / "CMakeLists.txt").read_text(encoding="utf-8")
        [self.version] = re.findall(r"project\(\s*Benchgate\s+VERSION (\S+)", project)

    def export_sources(self) -> None:
        for folder in ("cmake", "src", "docs"):
            copy(self, "*", self._checkout() / folder, Path(self.export_sources_folder, folder),
                 excludes="*__pycache__*")
        for name in ("CMakeLists.txt", "README.md"):
            copy(self, name, self._checkout(), self.export_sources_folder, excludes="*/*")

    def validate(self) -> None:
        if self.settings.os != "Linux":
            raise ConanInvalidConfiguration("this recipe is only for Linux")

    def package_id(self) -> None:
        # Nothing links with the runner, so one build serves every compiler.
        del self.info.settings.compiler

    def layout(self) -> None:
        cmake_layout(self)

    def generate(self) -> None:
        toolchain = CMakeToolchain(self)
        # Benchgate chooses its own standard, and must fail rather than download a library.
        toolchain.blocks.remove("cppstd")
        toolchain.cache_variables["FETCHCONTENT_FULLY_DISCONNECTED"] = True
        toolchain.generate()
        CMakeDeps(self).generate()
        modules = PkgConfigDeps(self)
        modules.set_property("libyaml", "pkg_config_name", "yaml-0.1")
        modules.set_property("utf8proc", "pkg_config_name", "libutf8proc")
        modules.set_property("elfutils::libdw", "pkg_config_name", "libdw")
        modules.set_property("elfutils::libelf", "pkg_config_name", "libelf")
        modules.generate()

    def build(self) -> None:
        cmake = CMake(self)
        cmake.configure()
        cmake.build()

    def package(self) -> None:
        CMake(self).install()

    def package_info(self) -> None:
        # find_package must meet Benchgate's own files, which define its functions.
        self.cpp_info.set_property("cmake_find_mode", "none")
        self.cpp_info.builddirs = ["share/cmake/Benchgate"]
        self.cpp_info.libdirs = []
