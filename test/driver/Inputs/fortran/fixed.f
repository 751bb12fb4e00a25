C     Directives in fixed form that the wrapper must rewrite.
      PROGRAM FIXED
      INTEGER I, A(8)
      A = 0
C$OMP TARGET TEAMS LOOP
C$OMP&MAP(A)
      DO I = 1, 8
C       CYCLE
        IF (I .EQ. 3) CYCLE
        A(I) = I
      END DO
C$OMP TARGET PARALLEL NUM_THREADS(1)
C$OMP TASK
      A(1) = 100
C$OMP END TASK
C$OMP END TARGET PARALLEL
      PRINT '(8I4)', A
      END
