from mljudge_tools.main import main

main()
