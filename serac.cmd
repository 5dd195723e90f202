@echo off
rem Builds Serac if it has not been built, then runs it. After an update, delete app\target\serac.jar.
setlocal
set "JAR=%~dp0app\target\serac.jar"
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
if not exist "%JAR%" (
  echo Building Serac. The first time, this downloads its libraries. 1>&2
  call mvn --batch-mode --quiet -Dquick -DskipTests --file "%~dp0pom.xml" --projects app --also-make package 1>&2 || exit /b 1
)
"%JAVA%" -XX:+UseSerialGC %JAVA_OPTS% -jar "%JAR%" %*
